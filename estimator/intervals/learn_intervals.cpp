#include "estimator/intervals/learn_intervals.h"

#include <algorithm>

#include "adanet/base/parallel.h"
#include "adanet/data/split/sample_positions.h"
#include "estimator/intervals/coverage.h"
#include "estimator/intervals/fit_spreads.h"

namespace adanet::conformal {
namespace {

/// From fewer, trees learn little but noise.
constexpr std::size_t fewest_rows_for_spreads = 400;
constexpr double least_level_with_spreads = 0.99;

/// For each numeric target, sorted.
using ErrorLists = std::vector<std::vector<ScaledError>>;

class IntervalLearner {
 public:
  IntervalLearner(const Problem& problem, ConstView logits, const Workload& workload)
      : problem_(problem),
        workload_(workload),
        heldout_(problem, logits, workload.rows),
        all_(row_range(0, heldout_.rows.size())) {}

  void apply(Model& model, Deadline deadline) const {
    Intervals intervals;
    ErrorLists errors = scale_errors(all_, repeat_row(std::vector<float>(targets_.size(), 1), all_.size()));
    if (std::ranges::any_of(errors, [](const auto& list) { return highest_level(list) == 0; })) return;
    if (std::optional<ErrorLists> scaled = cross_fit(deadline); scaled && gains(*scaled) && !deadline.passed()) {
      intervals.spread_model = fit(all_);
      errors = std::move(*scaled);
    }

    Setting::List described;
    for (std::size_t j = 0; j < targets_.size(); ++j) {
      const ErrorTable& table =
          intervals.tables.emplace_back(calibrate(errors[j], {.share_of_copies = heldout_.share_of_copies}));
      Setting::Map entry{{"target", problem_.schema.output_name(targets_[j])},
                         {"rows", errors[j].size()},
                         {"highest_level", table.levels.back()},
                         {"reads_columns", intervals.spread_model.has_value()}};
      std::ranges::copy(describe_coverage(target(j), errors[j], heldout_).entries(), back_inserter(entry));
      described.emplace_back(std::move(entry));
    }
    model.description.entry("intervals") = std::move(described);
    model.intervals = std::make_shared<const Intervals>(std::move(intervals));
  }

 private:
  const Target& target(std::size_t j) const { return problem_.schema.targets[targets_[j]]; }

  SpreadModel fit(std::span<const Row> positions) const {
    std::vector<Row> sample = sample_positions(positions.size(), workload_.rows_for_spreads);
    for (Row& drawn : sample) drawn = positions[drawn];
    return fit_spreads(problem_, heldout_, sample);
  }

  /// `spreads` has a row for each of the positions.
  ErrorLists scale_errors(std::span<const Row> positions, ConstView spreads) const {
    ErrorLists lists(targets_.size());
    for (std::size_t j = 0; j < lists.size(); ++j) {
      for (std::size_t i = 0; i < positions.size(); ++i) {
        const Row at = positions[i];
        lists[j].push_back(
            {heldout_.predictions(at, j), heldout_.errors(at, j), spreads(i, j), heldout_.weights[at], at});
      }
      sort_errors(lists[j]);
    }
    return lists;
  }

  /// Each fold's errors over spreads that were learned without them. With times, the earliest rows are in no fold.
  std::optional<ErrorLists> cross_fit(Deadline deadline) const {
    const std::vector<Fold>& folds = heldout_.folds;
    if (folds.empty() || workload_.rows_for_spreads == 0 || all_.size() < fewest_rows_for_spreads) return std::nullopt;
    std::vector<Matrix> by_fold(folds.size());
    parallel_for(folds.size(), [&](std::size_t k) {
      if (deadline.passed()) return;
      std::vector<Row> rows;
      for (const Row position : folds[k].heldout) rows.push_back(heldout_.rows[position]);
      by_fold[k] = fit(folds[k].training)
                       .predict(problem_.data.features, rows, gather_rows(heldout_.predictions, folds[k].heldout));
    });
    if (deadline.passed()) return std::nullopt;
    std::vector<Row> positions;
    Matrix spreads;
    for (std::size_t k = 0; k < folds.size(); ++k) {
      positions.insert(positions.end(), folds[k].heldout.begin(), folds[k].heldout.end());
      spreads.append(by_fold[k]);
    }
    return scale_errors(positions, spreads);
  }

  /// Whether the spreads make better intervals for the same rows than the bands alone do.
  bool gains(const ErrorLists& scaled) const {
    double change = 0;
    for (std::size_t j = 0; j < scaled.size(); ++j) {
      // A few rows may have most of the weight, or be all that the folds hold.
      if (highest_level(scaled[j]) < least_level_with_spreads) return false;
      std::vector<ScaledError> plain;
      for (const ScaledError& row : scaled[j]) plain.push_back({row.prediction, row.error, 1, row.weight});
      sort_errors(plain);
      const double without = interval_score(target(j), calibrate(plain), plain);
      if (without > 0) change += interval_score(target(j), calibrate(scaled[j]), scaled[j]) / without - 1;
    }
    return change < 0;
  }

  const Problem& problem_;
  const Workload& workload_;
  std::vector<std::size_t> targets_ = numeric_targets(problem_.schema);
  HeldoutErrors heldout_;
  /// Every position among the held-out errors.
  std::vector<Row> all_;
};

}  // namespace

Workload Workload::within(double seconds, const Problem& problem) {
  // Chance moves the coverage at 0.9 by 0.007 with the one, and by 0.0015 with the other.
  constexpr double fewest_rows = 2000;
  constexpr double most_rows = 40'000;
  constexpr double seconds_to_calibrate = 1.2e-6;
  // One for each fold, and one on all the rows.
  constexpr double fits = 4;
  const double for_a_row = seconds_to_calibrate * static_cast<double>(numeric_targets(problem.schema).size());
  const double rows = std::min(std::clamp(seconds / 2 / for_a_row, fewest_rows, most_rows),
                               static_cast<double>(problem.splits.validated().count));
  const double to_fit_a_row = fits * seconds_to_fit_a_row(problem.schema);
  double fitted = std::min((seconds - rows * for_a_row) / to_fit_a_row, rows);
  if (fitted < fewest_rows_for_spreads) fitted = 0;
  return {static_cast<std::size_t>(rows), static_cast<std::size_t>(fitted), rows * for_a_row + fitted * to_fit_a_row};
}

void learn_intervals(Model& model, const Problem& problem, ConstView logits, const Workload& workload,
                     Deadline deadline) {
  IntervalLearner(problem, logits, workload).apply(model, deadline);
}

}  // namespace adanet::conformal
