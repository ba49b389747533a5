#include "estimator/report/findings/importance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/parallel.h"
#include "adanet/graph/execution/predict.h"
#include "estimator/report/findings/column_spans.h"
#include "subnetworks/members/frozen_graph.h"

namespace adanet::reporting {
namespace {

constexpr std::size_t batch_rows = 128;
constexpr std::size_t enough_rows = 10'000;

/// The ensemble as one fold trained it, and that fold's scored rows in a random order.
class FoldEnsemble {
 public:
  FoldEnsemble(const Problem& problem, const FrozenEnsemble& ensemble, std::size_t fold)
      : problem_(problem), rows_(problem.splits.folds[fold].scored()) {
    Random().fork(fold).shuffle(std::span(rows_));
    const Value features = graph_.input(features_input, Shape::rows_of(problem.schema.features.size()));
    std::vector<MemberValues> members(ensemble.members.size());
    for (std::size_t j = 0; j < members.size(); ++j) {
      if (!ensemble.mixture.weights[j].is_zero()) members[j] = import_fold(graph_, ensemble.members[j]->folds.at(fold));
    }
    logits_ = mix_values(members, ensemble.mixture, features, problem.head->logits_dimension()).id();
  }

  std::span<const Row> batch(std::size_t first) const {
    return std::span(rows_).subspan(first, std::min(batch_rows, rows_.size() - first));
  }

  /// The weighted loss of each row of the batch from `first`, with `shuffled` taken from the next row in the order.
  std::vector<double> losses(std::size_t first, ColumnSpan shuffled, Deadline deadline) const {
    deadline.throw_if_passed();
    const Dataset& data = problem_.data;
    Matrix features = gather_rows(data.features, batch(first));
    for (std::size_t i = 0; i < features.rows(); ++i) {
      const auto donor = data.features.row(rows_[(first + i + 1) % rows_.size()]);
      std::ranges::copy(donor.subspan(shuffled.first, shuffled.count), features.row(i).subspan(shuffled.first).begin());
    }
    const Matrix logits = predict(graph_, logits_, features);
    const Labels labels = gather_labels(data, batch(first));
    const Examples examples{logits, labels.values, labels.weights};
    std::vector<double> losses(features.rows());
    for (std::size_t i = 0; i < losses.size(); ++i) losses[i] = problem_.head->reported_loss(examples.slice(i, 1));
    return losses;
  }

 private:
  const Problem& problem_;
  std::vector<Row> rows_;
  Graph graph_;
  NodeId logits_ = 0;
};

/// Sums the rises of rows' losses, for each column.
class Tally {
 public:
  explicit Tally(const Problem& problem)
      : problem_(problem), spans_(column_spans(problem.schema.features)), sums_(spans_.size()) {}

  std::size_t rows() const { return rows_; }

  /// A batch counts for every column or, if it throws OutOfTime, for none.
  void add(const FoldEnsemble& fold, std::size_t first, Deadline deadline) {
    const std::vector<double> intact = fold.losses(first, {}, deadline);
    std::vector<Sums> sums = sums_;
    parallel_for(spans_.size(), [&](std::size_t column) {
      const std::vector<double> shuffled = fold.losses(first, spans_[column], deadline);
      for (std::size_t i = 0; i < intact.size(); ++i) {
        const double rise = shuffled[i] - intact[i];
        sums[column].rises += rise;
        sums[column].squares += rise * rise;
      }
    });
    sums_ = std::move(sums);
    rows_ += intact.size();
    for (const Row row : fold.batch(first)) weight_ += problem_.data.weights.empty() ? 1 : problem_.data.weights[row];
  }

  std::vector<Importance::Column> columns() const {
    std::vector<Importance::Column> columns;
    for (std::size_t i = 0; i < spans_.size(); ++i) {
      const auto [rises, squares] = sums_[i];
      const double spread = std::sqrt(std::max(0.0, squares - rises * rises / static_cast<double>(rows_)));
      if (std::isnan(rises / weight_)) continue;
      columns.push_back({problem_.schema.features[spans_[i].first].name, rises / weight_, spread / weight_});
    }
    std::ranges::stable_sort(columns, std::greater(), &Importance::Column::rise);
    return columns;
  }

 private:
  struct Sums {
    double rises = 0;
    double squares = 0;
  };

  const Problem& problem_;
  std::vector<ColumnSpan> spans_;
  std::vector<Sums> sums_;
  std::size_t rows_ = 0;
  double weight_ = 0;
};

// The folds take turns, so that a sample speaks for all of them.
void tally_rows(const Problem& problem, const FrozenEnsemble& ensemble, Deadline deadline, Tally& tally) {
  const std::span<const Fold> folds = problem.splits.scored_folds();
  std::vector<std::unique_ptr<FoldEnsemble>> ensembles(folds.size());
  for (std::size_t first = 0; first < enough_rows; first += batch_rows) {
    for (std::size_t fold = 0; fold < folds.size() && tally.rows() < enough_rows; ++fold) {
      if (first >= folds[fold].scored().size()) continue;
      deadline.throw_if_passed();
      if (!ensembles[fold]) ensembles[fold] = std::make_unique<FoldEnsemble>(problem, ensemble, fold);
      tally.add(*ensembles[fold], first, deadline);
    }
  }
}

}  // namespace

Importance measure_importance(const Problem& problem, const FrozenEnsemble& ensemble, Deadline deadline) {
  if (std::ranges::all_of(ensemble.mixture.weights, &Weight::is_zero)) {
    return {.is_complete = true, .obstacle = "The model predicts a constant, so no column matters to it."};
  }
  if (problem.schema.image) {
    return {.is_complete = true, .obstacle = "It is not measured for images, where no one pixel matters on its own."};
  }
  Tally tally(problem);
  try {
    tally_rows(problem, ensemble, deadline, tally);
  } catch (const OutOfTime&) {
    constexpr std::size_t fewest_rows = 60;
    return tally.rows() < fewest_rows ? Importance() : Importance{tally.columns(), tally.rows()};
  }
  return {tally.columns(), tally.rows(), true};
}

}  // namespace adanet::reporting
