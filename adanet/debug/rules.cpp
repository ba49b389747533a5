#include "adanet/debug/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "adanet/base/archive.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/options/declare.h"

namespace adanet::debug {
namespace {

void declare_action(OptionList& options, Action& action) {
  options.add("action", action, "`stop` drops the candidate from the search.");
}

void declare_every(OptionList& options, std::int64_t& every) {
  options.add("every", every, "Steps between looks.").at_least(1);
}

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

void NonFinite::declare(OptionList& options) {
  declare_action(options, action);
  declare_every(options, every);
}

Finding NonFinite::judge(const Moment& moment, RuleMemory& /*memory*/) const {
  // A metric may be undefined on a fold, so an evaluation counts only if its loss is at fault.
  if (std::isfinite(moment.loss) && (moment.mode == Mode::eval || moment.step % every != 0)) return std::nullopt;
  for (const Watched& tensor : moment.tensors()) {
    if (std::isfinite(kernels::dot(tensor.values, tensor.values))) continue;  // the quick way to clear nearly all
    const auto found = std::ranges::find_if_not(tensor.values, [](float value) { return std::isfinite(value); });
    if (found != tensor.values.end())
      return fmt::format("'{}' holds {}", tensor.name, std::isnan(*found) ? "a NaN" : "an infinity");
  }
  return std::nullopt;
}

void VanishingGradient::declare(OptionList& options) {
  declare_action(options, action);
  declare_every(options, every);
  options.add("threshold", threshold, "The least mean size of a gradient's values.").above(0);
}

Finding VanishingGradient::judge(const Moment& moment, RuleMemory& /*memory*/) const {
  if (!is_look(moment, every)) return std::nullopt;
  for (const Watched& tensor : moment.tensors()) {
    if (!tensor.name.starts_with(gradient_prefix) || !tensor.name.ends_with("/weights")) continue;
    const double size = reduce(Reduction::abs_mean, tensor.values);
    if (size < threshold) return fmt::format("'{}' has a mean size of {:.3g}", tensor.name, size);
  }
  return std::nullopt;
}

void DeadRelu::declare(OptionList& options) {
  declare_action(options, action);
  declare_every(options, every);
  options.add("threshold", threshold, "The share of a layer's units or channels that must be dead.")
      .above(0)
      .at_most(1);
}

Finding DeadRelu::judge(const Moment& moment, RuleMemory& /*memory*/) const {
  if (!is_look(moment, every)) return std::nullopt;
  for (const Watched& tensor : moment.tensors()) {
    if (!tensor.is_relu_output) continue;
    std::vector<bool> alive(tensor.dimensions.back());
    for (std::size_t i = 0; i < tensor.values.size(); ++i) {
      if (tensor.values[i] != 0) alive[i % alive.size()] = true;
    }
    const auto dead = std::ranges::count(alive, false);
    if (static_cast<double>(dead) >= threshold * static_cast<double>(alive.size())) {
      return fmt::format("'{}' has {} dead units of {}", tensor.name, dead, alive.size());
    }
  }
  return std::nullopt;
}

void LossNotFalling::declare(OptionList& options) {
  declare_action(options, action);
  options.add("window", window, "Steps over which the loss is averaged.").at_least(1);
  options.add("patience", patience, "How many windows in a row must fail to beat the best.").at_least(1);
  options.add("min_gain", min_gain, "By what share a window must beat the best.").at_least(0).below(1);
}

Finding LossNotFalling::judge(const Moment& moment, RuleMemory& memory) const {
  if (moment.mode != Mode::train) return std::nullopt;
  add_loss(moment, memory);
  if (memory.loss_count < window) return std::nullopt;
  const double loss = take_mean_loss(memory);
  if (loss + min_gain * std::abs(loss) < memory.best_loss) {
    memory.best_loss = loss;
    memory.strikes = 0;
  } else if (++memory.strikes >= patience) {
    return fmt::format("'{}' has not fallen from {:.4g} in {} steps", loss_name, memory.best_loss, patience * window);
  }
  return std::nullopt;
}

void Overfitting::declare(OptionList& options) {
  declare_action(options, action);
  options.add("patience", patience, "How many evaluations in a row must show it.").at_least(1);
  options.add("margin", margin, "By what share the held-out loss must exceed its best.").at_least(0);
}

Finding Overfitting::judge(const Moment& moment, RuleMemory& memory) const {
  if (moment.mode == Mode::train) add_loss(moment, memory);
  if (moment.mode == Mode::train || memory.loss_count == 0) return std::nullopt;
  const double training_loss = take_mean_loss(memory);
  if (moment.loss < memory.best_loss) {
    memory.best_loss = moment.loss;
    memory.training_loss_at_best = training_loss;
  }
  const bool risen = moment.loss > memory.best_loss + margin * std::abs(memory.best_loss);
  memory.strikes = risen && training_loss < memory.training_loss_at_best ? memory.strikes + 1 : 0;
  if (memory.strikes < patience) return std::nullopt;
  return fmt::format("'{}' has risen from {:.4g} to {:.4g} while the training loss fell", heldout_loss_name,
                     memory.best_loss, moment.loss);
}

}  // namespace adanet::debug
