#include "adanet/debug/rules.h"

#include "adanet/options/declare.h"

namespace adanet::debug {
namespace {

void declare_action(OptionList& options, Action& action) {
  options.add("action", action, "`stop` drops the candidate from the search.");
}

void declare_every(OptionList& options, std::int64_t& every) {
  options.add("every", every, "Steps between looks.").at_least(1);
}

}  // namespace

void NonFinite::declare(OptionList& options) {
  declare_action(options, action);
  declare_every(options, every);
}

void VanishingGradient::declare(OptionList& options) {
  declare_action(options, action);
  declare_every(options, every);
  options.add("threshold", threshold, "The least mean size of a gradient's values.").above(0);
}

void DeadRelu::declare(OptionList& options) {
  declare_action(options, action);
  declare_every(options, every);
  options.add("threshold", threshold, "The share of a layer's units or channels that must be dead.")
      .above(0)
      .at_most(1);
}

void LossNotFalling::declare(OptionList& options) {
  declare_action(options, action);
  options.add("window", window, "Steps over which the loss is averaged.").at_least(1);
  options.add("patience", patience, "How many windows in a row must fail to beat the best.").at_least(1);
  options.add("min_gain", min_gain, "By what share a window must beat the best.").at_least(0).below(1);
}

void Overfitting::declare(OptionList& options) {
  declare_action(options, action);
  options.add("patience", patience, "How many evaluations in a row must show it.").at_least(1);
  options.add("margin", margin, "By what share the held-out loss must exceed its best.").at_least(0);
}

}  // namespace adanet::debug
