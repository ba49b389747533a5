#include "adanet/optimizers/descent.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "adanet/base/archive.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/updates.h"

namespace adanet {
namespace {

float narrow(double value) { return static_cast<float>(value); }

}  // namespace

Descent::Descent(const Optimizer& optimizer, const std::vector<Variable>& variables) : optimizer_(optimizer) {
  const bool rmsprop = std::holds_alternative<RmsProp>(optimizer);
  const bool momentum = std::holds_alternative<Momentum>(optimizer);
  const bool adam = std::holds_alternative<Adam>(optimizer) || std::holds_alternative<AdamW>(optimizer);
  for (const Variable& variable : variables) {
    const std::size_t size = variable.values.size();
    slots_.push_back({.variable = variable,
                      .means = Floats(adam || momentum ? size : 0),
                      .squares = Floats(adam || rmsprop ? size : 0, rmsprop ? 1 : 0)});
  }
}

void Descent::step(double progress) {
  ++steps_;
  std::visit([&](const auto& rule) { step_with(rule, progress); }, optimizer_);
}

void Descent::archive(Archive& state) {
  state.field("steps", steps_);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const std::string prefix = std::to_string(i) + "/";
    state.in_place(prefix + "values", slots_[i].variable.values);
    state.in_place(prefix + "means", slots_[i].means).in_place(prefix + "squares", slots_[i].squares);
  }
}

template <class Rule>
void Descent::step_with(const Rule& rule, double progress) {
  const double rate = rule.learning_rate * rule.schedule.factor(progress);
  const double clipping = rule.clip_norm ? *rule.clip_norm / std::max(*rule.clip_norm, gradient_norm()) : 1;
  [[maybe_unused]] double mean_bias = 1;
  [[maybe_unused]] double root_bias = 1;
  if constexpr (requires { rule.beta1; }) {
    mean_bias = 1 - std::pow(rule.beta1, steps_);
    root_bias = std::sqrt(1 - std::pow(rule.beta2, steps_));
  }

  for (auto& [variable, means, squares] : slots_) {
    if (variable.learning.tracking_rate > 0) {
      kernels::add_scaled(-variable.learning.tracking_rate, variable.gradient, variable.values);
      continue;
    }
    kernels::Update update{.values = variable.values,
                           .gradient = variable.gradient,
                           .rate = narrow(rate * variable.learning.rate_factor * root_bias / mean_bias),
                           .gradient_factor = narrow(clipping)};
    if constexpr (std::is_same_v<Rule, AdamW>) {
      if (variable.learning.decays) update.shrink = narrow(1 - rate * rule.weight_decay);
    }
    if constexpr (std::is_same_v<Rule, Sgd>) {
      kernels::sgd_update(update);
    } else if constexpr (std::is_same_v<Rule, Momentum>) {
      kernels::momentum_update(update, {means, narrow(rule.momentum)}, rule.nesterov);
    } else if constexpr (std::is_same_v<Rule, RmsProp>) {
      kernels::rmsprop_update(update, {squares, narrow(rule.decay)}, narrow(rule.epsilon));
    } else {
      kernels::adam_update(update, {means, narrow(rule.beta1)}, {squares, narrow(rule.beta2)},
                           narrow(rule.epsilon * root_bias));
    }
  }
}

double Descent::gradient_norm() const {
  double squares = 0;
  for (const Slot& slot : slots_) {
    const Variable& variable = slot.variable;
    if (variable.learning.tracking_rate == 0) squares += kernels::dot(variable.gradient, variable.gradient);
  }
  return std::sqrt(squares);
}

}  // namespace adanet
