#pragma once

#include <array>
#include <optional>

#include "heads/head.h"

namespace adanet {

struct RegressionLoss {
  enum class Kind : std::uint8_t { squared, absolute, huber, quantile, poisson };

  Kind kind = Kind::squared;
  /// Where Huber's loss turns straight, in the target's units. Unset: at one standard deviation.
  std::optional<double> delta;
  double quantile = 0.5;
};

constexpr std::array<const char*, 5> names_of(RegressionLoss::Kind /*any*/) {
  return {"squared", "absolute", "huber", "quantile", "poisson"};
}

/// A loss on numbers, averaged over the targets. A logit is the prediction on the standardised target, or under the
/// Poisson loss the logarithm of the prediction over the target's mean.
class RegressionHead final : public Head {
 public:
  explicit RegressionHead(std::span<const Target> targets, const RegressionLoss& loss = {});

  std::size_t logits_dimension() const override { return targets_.size(); }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  double reported_loss(const Examples& examples) const override;
  double loss_scale() const override;
  double dispersion(double mean_loss) const override;
  double loss_multiple() const override;
  bool is_quadratic() const override { return loss_.kind == RegressionLoss::Kind::squared; }
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  std::vector<Link> links() const override { return {targets_.size(), is_poisson() ? Link::log : Link::identity}; }
  Matrix outcomes(ConstView labels) const override;
  Value predictions(Value logits) const override;
  Value logits_from_unscaled(Value output) const override;

 private:
  bool is_poisson() const { return loss_.kind == RegressionLoss::Kind::poisson; }
  /// A label is centre + unit · outcome.
  double centre(const Target& target) const { return is_poisson() ? 0 : target.mean; }
  double unit(const Target& target) const { return is_poisson() ? target.mean : target.scale; }
  /// Calls `use` with the function that gives one target's loss and derivatives from a logit and an outcome.
  template <class Use>
  auto with_loss(const Target& target, const Use& use) const;
  double target_loss(std::size_t column, const Examples& examples, const Derivatives& derivatives) const;
  double target_loss_scale(const Target& target) const;
  void add_task_metrics(MetricSet& metrics) const override;

  std::vector<Target> targets_;
  RegressionLoss loss_;
};

}  // namespace adanet
