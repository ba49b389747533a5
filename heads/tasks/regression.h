#pragma once

#include <array>
#include <optional>

#include "heads/head.h"
#include "heads/tasks/logit_scale.h"

namespace adanet {

struct RegressionLoss {
  enum class Kind : std::uint8_t { squared, absolute, huber, quantile, poisson, squared_log, relative };

  Kind kind = Kind::squared;
  /// Where Huber's loss turns straight, in the target's units. Unset: at one standard deviation.
  std::optional<double> delta;
  /// Ascending. With several, the targets have each column that many times in a row.
  std::vector<double> quantiles{0.5};
};

constexpr std::array<const char*, 7> names_of(RegressionLoss::Kind /*any*/) {
  return {"squared", "absolute", "huber", "quantile", "poisson", "squared_log", "relative"};
}

/// A loss on numbers, averaged over the targets.
class RegressionHead final : public Head {
 public:
  explicit RegressionHead(std::span<const Target> targets, RegressionLoss loss = {});

  std::size_t logits_dimension() const override { return targets_.size(); }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  double reported_loss(const Examples& examples) const override;
  double loss_scale() const override;
  double dispersion(double mean_loss) const override;
  double loss_multiple() const override;
  bool is_quadratic() const override;
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  std::vector<Link> links() const override { return {targets_.size(), is_poisson() ? Link::log : Link::identity}; }
  Matrix outcomes(ConstView labels) const override;
  Value predictions(Value logits) const override;
  Value logits_from_unscaled(Value output) const override;

 private:
  bool is_poisson() const { return loss_.kind == RegressionLoss::Kind::poisson; }
  bool is_logarithmic() const { return scales_.front().form == LogitScale::Form::logarithmic; }
  /// Those behind the predictions: none under its target's floor, or under the quantile before it.
  Matrix served_logits(ConstView logits) const;
  /// What `predictions` gives, less each target's mean, which keeps their digits.
  std::vector<double> centred_predictions(ConstView logits) const;
  Value uncrossed(Value logits) const;
  /// Calls `use` with the function that gives one target's loss and derivatives from a logit and an outcome.
  template <class Use>
  auto with_loss(std::size_t column, const Use& use) const;
  double target_loss(std::size_t column, const Examples& examples, const Derivatives& derivatives) const;
  double target_loss_scale(std::size_t column) const;
  void add_task_metrics(MetricSet& metrics) const override;

  std::vector<Target> targets_;
  RegressionLoss loss_;
  /// One for each target.
  std::vector<LogitScale> scales_;
};

}  // namespace adanet
