#include "heads/tasks/regression.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "adanet/graph/ops.h"
#include "adanet/kernels/arithmetic.h"
#include "heads/metrics/columns.h"
#include "heads/metrics/regression_metrics.h"
#include "heads/tasks/regression_losses.h"

namespace adanet {
namespace {

using Kind = RegressionLoss::Kind;

/// One number for each target, as a constant of the graph.
Value per_target(Value like, const auto& targets, const auto& number) {
  std::vector<float> values(targets.size());
  std::ranges::transform(targets, values.begin(),
                         [&](const auto& target) { return static_cast<float>(std::invoke(number, target)); });
  return constant(like.graph(), {{values.size()}}, values);
}

LogitScale scale_for(const Target& target, Kind loss) {
  if (loss == Kind::poisson) return LogitScale::rate(target);
  if (loss == Kind::squared_log) return LogitScale::logarithmic(target, 1);
  return loss == Kind::relative ? LogitScale::logarithmic(target, 0) : LogitScale::linear(target);
}

void write_outcomes(const LogitScale& scale, ConstView labels, std::size_t column, std::span<float> outcomes) {
  if (scale.form == LogitScale::Form::logarithmic) {
    for (std::size_t i = 0; i < labels.rows; ++i) outcomes[i] = static_cast<float>(scale.outcome_of(labels(i, column)));
    return;
  }
  const auto origin = static_cast<float>(scale.centre);
  const auto inverse_unit = static_cast<float>(1 / scale.unit);
  for (std::size_t i = 0; i < labels.rows; ++i) outcomes[i] = (labels(i, column) - origin) * inverse_unit;
}

}  // namespace

RegressionHead::RegressionHead(std::span<const Target> targets, RegressionLoss loss)
    : targets_(targets.begin(), targets.end()), loss_(std::move(loss)) {
  for (const Target& target : targets) scales_.push_back(scale_for(target, loss_.kind));
}

bool RegressionHead::is_quadratic() const { return loss_.kind == Kind::squared || loss_.kind == Kind::squared_log; }

template <class Use>
auto RegressionHead::with_loss(std::size_t column, const Use& use) const {
  using namespace losses;
  const Target& target = targets_[column];
  const auto quantile = static_cast<float>(loss_.quantiles[column % loss_.quantiles.size()]);
  switch (loss_.kind) {
    case Kind::absolute: return use(Pinball{1, 1});
    case Kind::quantile: return use(Pinball{quantile, 1 - quantile});
    case Kind::huber:
      return use(Huber{loss_.delta ? static_cast<float>(*loss_.delta / target.magnitude / target.scale) : 1});
    case Kind::poisson: return use(PoissonDeviance());
    case Kind::relative: return use(RelativeError{static_cast<float>(scales_[column].unit)});
    case Kind::squared:
    case Kind::squared_log: break;
  }
  return use(Squared());
}

double RegressionHead::target_loss(std::size_t column, const Examples& examples, const Derivatives& derivatives) const {
  const float share = 1 / static_cast<float>(targets_.size());
  return with_loss(column, [&](auto loss) {
    // In blocks, so that each loop is simple enough to vectorise.
    constexpr std::size_t block = 256;
    std::array<float, block> outcomes;  // these are written before they are read
    std::array<float, block> weights;
    std::array<float, block> values;
    double total = 0;
    for (std::size_t first = 0; first < examples.rows(); first += block) {
      const Examples part = examples.slice(first, std::min(block, examples.rows() - first));
      const std::size_t rows = part.rows();
      write_outcomes(scales_[column], part.labels, column, outcomes);
      for (std::size_t i = 0; i < rows; ++i) weights[i] = share * part.weight(i);
      const auto at = [&](std::size_t i) { return loss(part.logits(i, column), outcomes[i]); };
      for (std::size_t i = 0; i < rows; ++i) values[i] = at(i).loss;
      total += kernels::dot({values.data(), rows}, {weights.data(), rows});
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

double RegressionHead::target_loss_scale(std::size_t column) const {
  const double size = scales_[column].unit * (is_logarithmic() ? 1 : targets_[column].magnitude);
  return is_quadratic() || loss_.kind == Kind::huber ? size * size : size;
}

Matrix RegressionHead::served_logits(ConstView logits) const {
  Matrix served(logits);
  for (std::size_t k = 0; k < targets_.size(); ++k) {
    const std::optional<double> floor = loss_.kind == Kind::squared_log ? 0 : targets_[k].floor;
    const float least = floor ? static_cast<float>(scales_[k].outcome_of(*floor)) : -HUGE_VALF;
    const bool follows_a_quantile = k % loss_.quantiles.size() > 0;
    for (std::size_t row = 0; row < served.rows(); ++row)
      served(row, k) = std::max(served(row, k), follows_a_quantile ? served(row, k - 1) : least);
  }
  return served;
}

std::vector<double> RegressionHead::centred_predictions(ConstView logits) const {
  const Matrix served = served_logits(logits);
  std::vector<double> predictions(logits.size());
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    const std::size_t k = i % targets_.size();
    const double logit = served.flat()[i];
    const bool is_linear = scales_[k].form == LogitScale::Form::linear;
    predictions[i] = is_linear ? logit * scales_[k].unit : scales_[k].label_of(logit) - targets_[k].mean;
  }
  return predictions;
}

double RegressionHead::reported_loss(const Examples& examples) const {
  const Matrix logits = served_logits(examples.logits);
  Examples predicted = examples;
  predicted.logits = logits;
  double total = 0;
  for (std::size_t k = 0; k < targets_.size(); ++k) total += target_loss(k, predicted, {}) * target_loss_scale(k);
  return total;
}

double RegressionHead::loss_scale() const {
  double sum = 0;
  for (std::size_t k = 0; k < targets_.size(); ++k) sum += target_loss_scale(k);
  return sum / static_cast<double>(targets_.size());
}

double RegressionHead::dispersion(double mean_loss) const {
  const bool laplace = loss_.kind == Kind::absolute || loss_.kind == Kind::quantile || loss_.kind == Kind::relative;
  return (laplace ? 1 : 2) * mean_loss / static_cast<double>(targets_.size());
}

double RegressionHead::loss_multiple() const {
  return (is_quadratic() || is_poisson() ? 2 : 1) / static_cast<double>(targets_.size());
}

Matrix RegressionHead::outcomes(ConstView labels) const {
  Matrix values(labels);
  for (std::size_t row = 0; row < labels.rows; ++row) {
    for (std::size_t k = 0; k < targets_.size(); ++k) {
      values(row, k) = static_cast<float>(scales_[k].outcome_of(labels(row, k)));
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
    // The loss falls and then rises, so bisection finds where its slope changes sign.
    auto [low, high] = std::ranges::minmax(values.flat());
    for (int halving = 0; halving < 32; ++halving) {
      logits[k] = std::midpoint(low, high);
      const float slope = with_loss(k, [&](auto loss) {
        return weighted_mean(k, [&](float outcome) { return loss(logits[k], outcome).slope; });
      });
      (slope < 0 ? low : high) = logits[k];
    }
  }
  return logits;
}

Value RegressionHead::uncrossed(Value logits) const {
  if (loss_.quantiles.size() == 1) return logits;
  std::vector<Value> columns;
  for (std::size_t k = 0; k < targets_.size(); ++k) {
    const Value own = columns_of(logits, {k, 1});
    columns.push_back(k % loss_.quantiles.size() == 0 ? own : maximum(own, columns.back()));
  }
  return concat(columns);
}

Value RegressionHead::predictions(Value logits) const {
  logits = uncrossed(logits);
  const Value units = per_target(logits, scales_, &LogitScale::unit);
  if (is_poisson()) return exponential(logits) * units;
  if (is_logarithmic()) {
    const Value shifted = exponential(logits * units + per_target(logits, scales_, &LogitScale::centre));
    return relu(shifted - per_target(logits, scales_, &LogitScale::shift));
  }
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
  return (output - per_target(output, scales_, &LogitScale::centre)) *
         per_target(output, scales_, [](const LogitScale& scale) { return 1 / scale.unit; });
}

void RegressionHead::add_task_metrics(MetricSet& metrics) const {
  metrics.add(
      std::make_unique<RegressionMetrics>(targets_, [this](ConstView logits) { return centred_predictions(logits); }));
}

}  // namespace adanet
