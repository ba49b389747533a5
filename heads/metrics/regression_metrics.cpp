#include "heads/metrics/regression_metrics.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace adanet {

void RegressionMetrics::update(const Examples& batch) {
  weight_ += batch.total_weight();
  const std::vector<double> predictions = predict_(batch.logits);
  for (std::size_t k = 0; k < targets_.size(); ++k) {
    const Target& target = targets_[k];
    Sums& sums = sums_[k];
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const double weight = batch.weight(row);
      const double label = batch.labels(row, k) - target.mean;
      const double error = predictions[row * targets_.size() + k] - label;
      sums.labels += weight * label;
      sums.squared_labels += weight * label * label;
      sums.errors += weight * error;
      sums.absolute_errors += weight * std::abs(error);
      sums.squared_errors += weight * error * error;
    }
  }
}

void RegressionMetrics::merge(const Metric& other) {
  const auto& theirs = dynamic_cast<const RegressionMetrics&>(other);
  weight_ += theirs.weight_;
  for (std::size_t k = 0; k < sums_.size(); ++k) {
    const Sums& more = theirs.sums_.at(k);
    sums_[k].labels += more.labels;
    sums_[k].squared_labels += more.squared_labels;
    sums_[k].errors += more.errors;
    sums_[k].absolute_errors += more.absolute_errors;
    sums_[k].squared_errors += more.squared_errors;
  }
}

Scores RegressionMetrics::scores_of(std::size_t first, std::size_t count, const std::string& suffix) const {
  Sums pooled;
  double r2 = 0;
  for (std::size_t k = first; k < first + count; ++k) {
    const Sums& sums = sums_[k];
    const double variation = sums.squared_labels - sums.labels * sums.labels / weight_;
    const bool labels_vary = variation > 1e-12 * sums.squared_labels;
    const double explained =
        labels_vary ? 1 - sums.squared_errors / variation : std::numeric_limits<double>::quiet_NaN();
    r2 += std::abs(explained) < 1e-12 ? 0 : explained;  // the mean's would otherwise show as rounding error
    const double magnitude = targets_[k].magnitude;
    pooled.labels += targets_[k].number_of(targets_[k].mean) * weight_ + sums.labels * magnitude;
    pooled.errors += sums.errors * magnitude;
    pooled.absolute_errors += sums.absolute_errors * magnitude;
    pooled.squared_errors += sums.squared_errors * magnitude * magnitude;
  }
  const double weight = weight_ * static_cast<double>(count);
  return {{"rmse" + suffix, std::sqrt(pooled.squared_errors / weight), Direction::lower},
          {"mae" + suffix, pooled.absolute_errors / weight, Direction::lower},
          {"r2" + suffix, r2 / static_cast<double>(count), Direction::higher},
          {"label/mean" + suffix, pooled.labels / weight},
          {"prediction/mean" + suffix, (pooled.labels + pooled.errors) / weight}};
}

Scores RegressionMetrics::result() const {
  Scores scores = scores_of(0, targets_.size(), "");
  for (std::size_t k = 0; k < targets_.size() && targets_.size() > 1; ++k) {
    const Target& target = targets_[k];
    const bool shares_column = std::ranges::count(targets_, target.name, &Target::name) > 1;
    std::ranges::copy(scores_of(k, 1, '/' + (shares_column ? target.head + '/' : "") + target.name),
                      back_inserter(scores));
  }
  return scores;
}

}  // namespace adanet
