#include "adanet/debug/rule_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "adanet/base/archive.h"
#include "adanet/debug/reduction.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet::debug {
namespace {

// Never the first step: behind a layer that starts at zero, all gradients are zero then.
bool is_look(const Moment& moment, std::int64_t every) {
  return moment.mode == Mode::train && moment.step > 0 && moment.step % every == 0;
}

void add_loss(const Moment& moment, RuleMemory& memory) {
  memory.loss_sum += moment.loss;
  ++memory.loss_count;
}

double take_mean_loss(RuleMemory& memory) {
  return std::exchange(memory.loss_sum, 0) / static_cast<double>(std::exchange(memory.loss_count, 0));
}

}  // namespace

void RuleMemory::archive(Archive& state) {
  state.field("tripped", tripped).field("loss_sum", loss_sum).field("loss_count", loss_count);
  state.field("best_loss", best_loss).field("training_loss_at_best", training_loss_at_best).field("strikes", strikes);
}

Finding check(const NonFinite& rule, const Moment& moment, RuleMemory& /*memory*/) {
  // A metric may be undefined on a fold, so an evaluation counts only if its loss is at fault.
  if (std::isfinite(moment.loss) && (moment.mode == Mode::eval || moment.step % rule.every != 0)) return std::nullopt;
  for (const Watched& tensor : moment.tensors()) {
    if (std::isfinite(kernels::dot(tensor.values, tensor.values))) continue;  // the quick way to clear nearly all
    const auto found = std::ranges::find_if_not(tensor.values, [](float value) { return std::isfinite(value); });
    if (found != tensor.values.end())
      return fmt::format("'{}' holds {}", tensor.name, std::isnan(*found) ? "a NaN" : "an infinity");
  }
  return std::nullopt;
}

Finding check(const VanishingGradient& rule, const Moment& moment, RuleMemory& /*memory*/) {
  if (!is_look(moment, rule.every)) return std::nullopt;
  for (const Watched& tensor : moment.tensors()) {
    if (!tensor.name.starts_with(gradient_prefix) || !tensor.name.ends_with("/weights")) continue;
    const double size = reduce(Reduction::abs_mean, tensor.values);
    if (size < rule.threshold) return fmt::format("'{}' has a mean size of {:.3g}", tensor.name, size);
  }
  return std::nullopt;
}

Finding check(const DeadRelu& rule, const Moment& moment, RuleMemory& /*memory*/) {
  if (!is_look(moment, rule.every)) return std::nullopt;
  for (const Watched& tensor : moment.tensors()) {
    if (!tensor.is_relu_output) continue;
    std::vector<bool> alive(tensor.dimensions.back());
    for (std::size_t i = 0; i < tensor.values.size(); ++i) {
      if (tensor.values[i] != 0) alive[i % alive.size()] = true;
    }
    const auto dead = std::ranges::count(alive, false);
    if (static_cast<double>(dead) >= rule.threshold * static_cast<double>(alive.size())) {
      return fmt::format("'{}' has {} dead units of {}", tensor.name, dead, alive.size());
    }
  }
  return std::nullopt;
}

Finding check(const LossNotFalling& rule, const Moment& moment, RuleMemory& memory) {
  if (moment.mode != Mode::train) return std::nullopt;
  add_loss(moment, memory);
  if (memory.loss_count < rule.window) return std::nullopt;
  const double loss = take_mean_loss(memory);
  if (loss + rule.min_gain * std::abs(loss) < memory.best_loss) {
    memory.best_loss = loss;
    memory.strikes = 0;
  } else if (++memory.strikes >= rule.patience) {
    return fmt::format("'{}' has not fallen from {:.4g} in {} steps", loss_name, memory.best_loss,
                       rule.patience * rule.window);
  }
  return std::nullopt;
}

Finding check(const Overfitting& rule, const Moment& moment, RuleMemory& memory) {
  if (moment.mode == Mode::train) add_loss(moment, memory);
  if (moment.mode == Mode::train || memory.loss_count == 0) return std::nullopt;
  const double training_loss = take_mean_loss(memory);
  if (moment.loss < memory.best_loss) {
    memory.best_loss = moment.loss;
    memory.training_loss_at_best = training_loss;
  }
  const bool risen = moment.loss > memory.best_loss + rule.margin * std::abs(memory.best_loss);
  memory.strikes = risen && training_loss < memory.training_loss_at_best ? memory.strikes + 1 : 0;
  if (memory.strikes < rule.patience) return std::nullopt;
  return fmt::format("'{}' has risen from {:.4g} to {:.4g} while the training loss fell", heldout_loss_name,
                     memory.best_loss, moment.loss);
}

}  // namespace adanet::debug
