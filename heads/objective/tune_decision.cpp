#include "heads/objective/tune_decision.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace adanet {
namespace {

using Offsets = std::vector<double>;

/// With more classes, each has too few rows for an offset of its own, and trying them all takes too long.
constexpr std::size_t most_classes_to_tune_apart = 32;
/// In log-odds. A float32 tells no probability beyond this from 1.
constexpr double farthest_threshold = 15;

std::size_t rows_of_rarest_class(const Forecasts& forecasts) {
  std::vector<std::size_t> counts(forecasts.probabilities.columns);
  for (const float label : forecasts.labels) ++counts[static_cast<std::size_t>(label)];
  return std::ranges::min(counts);
}

/// Searches along one line after another, and keeps the best offsets so far.
class OffsetSearch {
 public:
  OffsetSearch(const Forecasts& forecasts, const ClassesJudge& judge, Offsets start)
      : probabilities_(forecasts.probabilities), judge_(judge), classes_(probabilities_.rows), best_(std::move(start)) {
    if (const double loss = loss_at(best_); !std::isnan(loss)) best_loss_ = loss;
  }

  const Offsets& best() const { return best_; }

  struct Line {
    Offsets origin;
    Offsets direction;
    double low = 0;
    double high = 0;
  };

  /// Tries evenly spaced points, and then closes in on the best.
  void search(const Line& line, int points, int halvings) {
    double centre = std::clamp(0.0, line.low, line.high);
    double centre_loss = line.origin == best_ ? best_loss_ : infinity;
    const auto visit = [&](double distance) {
      Offsets offsets = line.origin;
      for (std::size_t k = 0; k < offsets.size(); ++k) offsets[k] += distance * line.direction[k];
      const double loss = loss_at(offsets);
      if (loss < centre_loss) std::tie(centre, centre_loss) = std::pair(distance, loss);
      if (loss < best_loss_) std::tie(best_, best_loss_) = std::pair(offsets, loss);
    };
    double step = (line.high - line.low) / (points - 1);
    for (int point = 0; point < points; ++point) visit(line.low + point * step);
    for (int halving = 0; halving < halvings; ++halving) {
      step /= 2;
      for (const double distance : {centre - step, centre + step}) visit(distance);
    }
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  double loss_at(const Offsets& offsets) {
    std::vector<float> factors(offsets.size());
    std::ranges::transform(offsets, factors.begin(),
                           [](double offset) { return static_cast<float>(std::exp(offset)); });
    for (std::size_t row = 0; row < classes_.size(); ++row) {
      float highest = 0;
      std::size_t chosen = 0;
      for (std::size_t k = 0; k < factors.size(); ++k) {
        const float favoured = probabilities_(row, k) * factors[k];
        chosen = favoured > highest ? k : chosen;
        highest = std::max(highest, favoured);
      }
      classes_[row] = static_cast<float>(chosen);
    }
    return judge_(classes_);
  }

  ConstView probabilities_;
  const ClassesJudge& judge_;
  std::vector<float> classes_;
  Offsets best_;
  double best_loss_ = infinity;
};

// From the offset that predicts no row as the second class to the one that predicts all.
OffsetSearch::Line line_through_odds(ConstView probabilities) {
  constexpr double margin = 0.1;
  float least = 1;
  float most = 1e-30F;
  for (std::size_t row = 0; row < probabilities.rows; ++row) {
    least = std::min(least, probabilities(row, 1));
    most = std::max(most, probabilities(row, 1));
  }
  const auto offset_at = [](double chance) {
    return std::clamp(std::log(1 - chance) - std::log(chance), -farthest_threshold, farthest_threshold);
  };
  const auto [low, high] = std::minmax({offset_at(most), offset_at(least)});
  return {{0, 0}, {0, 1}, low - margin, high + margin};
}

// At 0 the likeliest class is predicted, which is best for accuracy. At 1 each probability is over its class's share,
// which is best for balanced accuracy.
OffsetSearch::Line line_towards_rare_classes(const Forecasts& forecasts) {
  const std::size_t classes = forecasts.probabilities.columns;
  const std::vector<float> shares = log_class_shares(as_column(forecasts.labels), forecasts.weights, classes);
  Offsets rarities(classes);
  std::ranges::transform(shares, rarities.begin(), [most = std::ranges::max(shares)](float own) { return most - own; });
  return {Offsets(classes), rarities, 0, 1};
}

void search_each_class(OffsetSearch& search, double reach, int points, int halvings) {
  const std::size_t classes = search.best().size();
  for (std::size_t k = 0; k < classes; ++k) {
    Offsets direction(classes);
    direction[k] = 1;
    search.search({search.best(), direction, -reach, reach}, points, halvings);
  }
}

Offsets offsets_of(const Decision& decision, std::size_t classes) {
  if (decision.threshold) return {0, std::log(1 - *decision.threshold) - std::log(*decision.threshold)};
  return decision.offsets.empty() ? Offsets(classes) : decision.offsets;
}

}  // namespace

ClassesJudge judge_by_expectation(const Forecasts& forecasts, LabelMetric::Formula as_loss) {
  // The labels always have a say, in case the probabilities are not calibrated, and most of it once they are many.
  constexpr double least_share_of_labels = 0.2;
  constexpr double rows_for_an_even_share = 2000;
  const auto rarest = static_cast<double>(rows_of_rarest_class(forecasts));
  const auto by_label = static_cast<float>(std::max(least_share_of_labels, rarest / (rarest + rows_for_an_even_share)));
  Matrix counts(forecasts.probabilities);
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    const float weight = forecasts.weights.empty() ? 1 : forecasts.weights[row];
    for (float& count : counts.row(row)) count *= weight * (1 - by_label);
    counts(row, static_cast<std::size_t>(forecasts.labels[row])) += weight * by_label;
  }
  return [counts = std::move(counts), as_loss = std::move(as_loss)](std::span<const float> classes) {
    Confusion confusion(counts.columns());
    for (std::size_t row = 0; row < classes.size(); ++row) {
      const std::span<double> cells = confusion.predicted_as(static_cast<std::size_t>(classes[row]));
      for (std::size_t k = 0; k < cells.size(); ++k) cells[k] += counts(row, k);
    }
    return as_loss(confusion);
  };
}

Decision tune_decision(const Forecasts& forecasts, const ClassesJudge& judge, Task task, const Decision& start,
                       Tuning tuning) {
  const std::size_t classes = forecasts.probabilities.columns;
  const bool is_full = tuning == Tuning::full;
  OffsetSearch search(forecasts, judge, offsets_of(start, classes));
  if (classes == 2) {
    // Even numbers of points, since the middle one would be a tie where all the probabilities are equal.
    search.search(line_through_odds(forecasts.probabilities), is_full ? 14 : 8, is_full ? 5 : 3);
  } else {
    search.search(line_towards_rare_classes(forecasts), is_full ? 5 : 3, 1);
    if (is_full && classes <= most_classes_to_tune_apart) {
      search_each_class(search, 3, 4, 2);
      search_each_class(search, 0.5, 2, 2);
    }
  }
  if (task == Task::binary) return {.threshold = 1 / (1 + std::exp(search.best()[1]))};
  return {.offsets = search.best()};
}

std::size_t trials_to_tune(std::size_t classes) {
  if (classes == 2) return 25;
  return 8 + (classes <= most_classes_to_tune_apart ? 14 * classes : 0);
}

}  // namespace adanet
