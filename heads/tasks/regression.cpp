#include "heads/tasks/regression.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "adanet/graph/ops.h"
#include "adanet/kernels/arithmetic.h"
#include "heads/metrics/regression_metrics.h"

namespace adanet {
namespace {

using Kind = RegressionLoss::Kind;

struct Point {
  float loss = 0;
  float slope = 0;
  float curvature = 0;
};

struct Squared {
  Point operator()(float logit, float outcome) const {
    const float error = logit - outcome;
    return {error * error, 2 * error, 2};
  }
};

/// Two straight lines. Their curvature is that of the parabola which touches them at this error, and it is capped so
/// that rows with next to no error do not hold every step back.
struct Pinball {
  float too_low;
  float too_high;

  Point operator()(float logit, float outcome) const {
    const float error = logit - outcome;
    const float slope = error > 0 ? too_high : (error < 0 ? -too_low : 0);
    return {slope * error, slope, (error > 0 ? too_high : too_low) / std::max(std::abs(error), 0.1F)};
  }
};

struct Huber {
  float delta;

  Point operator()(float logit, float outcome) const {
    const float error = logit - outcome;
    const float slope = std::clamp(error, -delta, delta);
    return {slope * (error - slope / 2), slope, delta / std::max(std::abs(error), delta)};
  }
};

struct PoissonDeviance {
  Point operator()(float logit, float outcome) const {
    // In double precision, because the terms nearly cancel for large counts.
    const double rate = std::exp(double{logit});
    const double surprise = outcome > 0 ? outcome * (std::log(double{outcome}) - logit) : 0;
    return {static_cast<float>(2 * (surprise + rate - outcome)), static_cast<float>(2 * (rate - outcome)),
            static_cast<float>(2 * rate)};
  }
};

/// One number for each target, as a constant of the graph.
template <class Number>
Value per_target(Value like, std::span<const Target> targets, const Number& number) {
  std::vector<float> values(targets.size());
  std::ranges::transform(targets, values.begin(),
                         [&](const Target& target) { return static_cast<float>(number(target)); });
  return constant(like.graph(), {{values.size()}}, values);
}

}  // namespace

RegressionHead::RegressionHead(std::span<const Target> targets, const RegressionLoss& loss)
    : targets_(targets.begin(), targets.end()), loss_(loss) {}

template <class Use>
auto RegressionHead::with_loss(const Target& target, const Use& use) const {
  const auto quantile = static_cast<float>(loss_.quantile);
  switch (loss_.kind) {
    case Kind::absolute: return use(Pinball{1, 1});
    case Kind::quantile: return use(Pinball{quantile, 1 - quantile});
    case Kind::huber:
      return use(Huber{loss_.delta ? static_cast<float>(*loss_.delta / target.magnitude / target.scale) : 1});
    case Kind::poisson: return use(PoissonDeviance());
    case Kind::squared: break;
  }
  return use(Squared());
}

double RegressionHead::target_loss(std::size_t column, const Examples& examples, const Derivatives& derivatives) const {
  const Target& target = targets_[column];
  const auto origin = static_cast<float>(centre(target));
  const auto inverse_unit = static_cast<float>(1 / unit(target));
  const float share = 1 / static_cast<float>(targets_.size());
  return with_loss(target, [&](auto loss) {
    // In blocks, so that each loop is simple enough to vectorise.
    constexpr std::size_t block = 256;
    std::array<float, block> outcomes;  // these are written before they are read
    std::array<float, block> weights;
    std::array<float, block> losses;
    double total = 0;
    for (std::size_t first = 0; first < examples.rows(); first += block) {
      const Examples part = examples.slice(first, std::min(block, examples.rows() - first));
      const std::size_t rows = part.rows();
      for (std::size_t i = 0; i < rows; ++i) outcomes[i] = (part.labels(i, column) - origin) * inverse_unit;
      for (std::size_t i = 0; i < rows; ++i) weights[i] = share * part.weight(i);
      const auto at = [&](std::size_t i) { return loss(part.logits(i, column), outcomes[i]); };
      for (std::size_t i = 0; i < rows; ++i) losses[i] = at(i).loss;
      total += kernels::dot({losses.data(), rows}, {weights.data(), rows});
      if (!derivatives.gradient.empty()) {
        for (std::size_t i = 0; i < rows; ++i) derivatives.gradient(first + i, column) = weights[i] * at(i).slope;
      }
      if (!derivatives.hessian.empty()) {
        for (std::size_t i = 0; i < rows; ++i) derivatives.hessian(first + i, column) = weights[i] * at(i).curvature;
      }
    }
    return total;
  });
}

double RegressionHead::total_loss(const Examples& examples, const Derivatives& derivatives) const {
  double total = 0;
  for (std::size_t k = 0; k < targets_.size(); ++k) total += target_loss(k, examples, derivatives);
  return total;
}

double RegressionHead::target_loss_scale(const Target& target) const {
  const double size = unit(target) * target.magnitude;
  return loss_.kind == Kind::squared || loss_.kind == Kind::huber ? size * size : size;
}

double RegressionHead::reported_loss(const Examples& examples) const {
  Matrix logits(examples.logits);
  for (std::size_t row = 0; row < logits.rows(); ++row) {
    for (std::size_t k = 0; k < targets_.size(); ++k) logits(row, k) = floored(logits(row, k), targets_[k]);
  }
  Examples predicted = examples;
  predicted.logits = logits;
  double total = 0;
  for (std::size_t k = 0; k < targets_.size(); ++k)
    total += target_loss(k, predicted, {}) * target_loss_scale(targets_[k]);
  return total;
}

double RegressionHead::loss_scale() const {
  double sum = 0;
  for (const Target& target : targets_) sum += target_loss_scale(target);
  return sum / static_cast<double>(targets_.size());
}

double RegressionHead::dispersion(double mean_loss) const {
  const bool laplace = loss_.kind == Kind::absolute || loss_.kind == Kind::quantile;
  return (laplace ? 1 : 2) * mean_loss / static_cast<double>(targets_.size());
}

double RegressionHead::loss_multiple() const {
  return (is_quadratic() || is_poisson() ? 2 : 1) / static_cast<double>(targets_.size());
}

Matrix RegressionHead::outcomes(ConstView labels) const {
  Matrix values(labels);
  for (std::size_t row = 0; row < labels.rows; ++row) {
    for (std::size_t k = 0; k < targets_.size(); ++k) {
      values(row, k) = static_cast<float>((labels(row, k) - centre(targets_[k])) / unit(targets_[k]));
    }
  }
  return values;
}

std::vector<float> RegressionHead::constant_logits(ConstView labels, std::span<const float> weights) const {
  const Matrix values = outcomes(labels);
  const Examples rows{values, values, weights};
  const auto weighted_mean = [&, total = rows.total_weight()](std::size_t column, const auto& function) {
    double sum = 0;
    for (std::size_t row = 0; row < rows.rows(); ++row) sum += double{rows.weight(row)} * function(values(row, column));
    return total > 0 ? static_cast<float>(sum / total) : 0;
  };
  std::vector<float> logits(targets_.size());
  for (std::size_t k = 0; k < logits.size(); ++k) {
    if (is_quadratic() || is_poisson() || labels.empty()) {
      const float mean = weighted_mean(k, std::identity());
      logits[k] = is_poisson() ? std::log(std::max(mean, 1e-6F)) : mean;
      continue;
    }
    // The loss is convex, so bisection finds where its slope changes sign.
    auto [low, high] = std::ranges::minmax(values.flat());
    for (int halving = 0; halving < 32; ++halving) {
      logits[k] = std::midpoint(low, high);
      const float slope = with_loss(targets_[k], [&](auto loss) {
        return weighted_mean(k, [&](float outcome) { return loss(logits[k], outcome).slope; });
      });
      (slope < 0 ? low : high) = logits[k];
    }
  }
  return logits;
}

Value RegressionHead::predictions(Value logits) const {
  const Value units = per_target(logits, targets_, [this](const Target& target) { return unit(target); });
  if (is_poisson()) return exponential(logits) * units;
  const auto floor_of = [](const Target& target) { return target.floor.value_or(0); };
  const Value excess =
      logits * units + per_target(logits, targets_, [&](const Target& each) { return each.mean - floor_of(each); });
  const auto lacks_floor = [](const Target& target) { return !target.floor; };
  if (std::ranges::all_of(targets_, lacks_floor)) return excess;
  const Value raised = relu(excess) + per_target(logits, targets_, floor_of);
  if (std::ranges::none_of(targets_, lacks_floor)) return raised;
  return raised - relu(excess * -1.F) * per_target(logits, targets_, lacks_floor);
}

Value RegressionHead::logits_from_unscaled(Value output) const {
  if (is_poisson())
    return output - per_target(output, targets_, [](const Target& each) { return std::log(each.mean); });
  return (output - per_target(output, targets_, [](const Target& target) { return target.mean; })) *
         per_target(output, targets_, [](const Target& target) { return 1 / target.scale; });
}

void RegressionHead::add_task_metrics(MetricSet& metrics) const {
  metrics.add(std::make_unique<RegressionMetrics>(targets_, is_poisson() ? Link::log : Link::identity));
}

}  // namespace adanet
