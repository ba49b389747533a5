#include "heads/regression.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "adanet/graph/ops.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

/// Sums are taken about the training mean, which keeps the variance accurate.
class RegressionMetrics final : public Metric {
 public:
  explicit RegressionMetrics(const Target& target) : target_(target) {}

  void update(const Examples& batch) override {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const double weight = batch.weight(row);
      const double label = batch.labels(row, 0) - target_.mean;
      const double error = batch.logits(row, 0) * target_.scale - label;
      weight_ += weight;
      labels_ += weight * label;
      squared_labels_ += weight * label * label;
      errors_ += weight * error;
      absolute_errors_ += weight * std::abs(error);
      squared_errors_ += weight * error * error;
    }
  }

  void merge(const Metric& other) override {
    const auto& theirs = dynamic_cast<const RegressionMetrics&>(other);
    weight_ += theirs.weight_;
    labels_ += theirs.labels_;
    squared_labels_ += theirs.squared_labels_;
    errors_ += theirs.errors_;
    absolute_errors_ += theirs.absolute_errors_;
    squared_errors_ += theirs.squared_errors_;
  }

  Scores result() const override {
    const double variation = squared_labels_ - labels_ * labels_ / weight_;
    const bool labels_vary = variation > 1e-12 * squared_labels_;
    const double label_mean = target_.offset + target_.mean + labels_ / weight_;
    return {{"rmse", std::sqrt(squared_errors_ / weight_), Direction::lower},
            {"mae", absolute_errors_ / weight_, Direction::lower},
            {"r2", labels_vary ? 1 - squared_errors_ / variation : std::numeric_limits<double>::quiet_NaN(),
             Direction::higher},
            {"label/mean", label_mean},
            {"prediction/mean", label_mean + errors_ / weight_}};
  }

 private:
  const Target& target_;
  double weight_ = 0;
  double labels_ = 0;
  double squared_labels_ = 0;
  double errors_ = 0;
  double absolute_errors_ = 0;
  double squared_errors_ = 0;
};

}  // namespace

double RegressionHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  const auto mean = static_cast<float>(target_.mean);
  const auto inverse_scale = static_cast<float>(1 / target_.scale);
  // In blocks, so that each loop is simple enough to vectorise.
  constexpr std::size_t block = 256;
  std::array<float, block> errors;  // written before it is read
  std::array<float, block> weighted;
  double total = 0;
  for (std::size_t first = 0; first < examples.rows(); first += block) {
    const Examples part = examples.slice(first, std::min(block, examples.rows() - first));
    const std::size_t rows = part.rows();
    for (std::size_t i = 0; i < rows; ++i)
      errors[i] = part.logits.data[i] - (part.labels.data[i] - mean) * inverse_scale;
    for (std::size_t i = 0; i < rows; ++i) weighted[i] = part.weight(i) * errors[i];
    total += kernels::dot({errors.data(), rows}, {weighted.data(), rows});
    if (!derivatives.gradient.empty()) {
      for (std::size_t i = 0; i < rows; ++i) derivatives.gradient.data[first + i] = 2 * weighted[i];
    }
    if (!derivatives.hessian.empty()) {
      for (std::size_t i = 0; i < rows; ++i) derivatives.hessian.data[first + i] = 2 * part.weight(i);
    }
  }
  return total;
}

std::vector<float> RegressionHead::constant_logits(ConstView labels, std::span<const float> weights) const {
  double sum = 0;
  double total_weight = 0;
  for (std::size_t row = 0; row < labels.rows; ++row) {
    const double weight = weights.empty() ? 1 : weights[row];
    sum += weight * (labels(row, 0) - target_.mean);
    total_weight += weight;
  }
  return {total_weight > 0 ? static_cast<float>(sum / total_weight / target_.scale) : 0};
}

Value RegressionHead::predictions(Value logits) const {
  return logits * static_cast<float>(target_.scale) + static_cast<float>(target_.mean);
}

Value RegressionHead::logits_from_unscaled(Value output) const {
  return (output + static_cast<float>(-target_.mean)) * static_cast<float>(1 / target_.scale);
}

void RegressionHead::add_task_metrics(MetricSet& metrics) const {
  metrics.add(std::make_unique<RegressionMetrics>(target_));
}

}  // namespace adanet
