#include "adanet/optimizers/optimizer.h"

#include "adanet/options/declare.h"

namespace adanet {
namespace {

template <class Rule>
void declare_common(Rule& rule, OptionList& options) {
  options.add("learning_rate", rule.learning_rate, "The step size, before the schedule.").above(0);
  options.add("schedule", rule.schedule, "How the learning rate changes over training.");
  options.add("clip_norm", rule.clip_norm, "Scale the gradients down when their joint norm is above this.").above(0);
}

template <class Rule>
void declare_adam(Rule& rule, OptionList& options) {
  declare_common(rule, options);
  options.add("beta1", rule.beta1, "Decay of the mean of the gradients.").at_least(0).below(1);
  options.add("beta2", rule.beta2, "Decay of the mean of the squared gradients.").at_least(0).below(1);
  options.add("epsilon", rule.epsilon, "Added to the root of the mean square.").above(0);
}

}  // namespace

void Sgd::declare(OptionList& options) { declare_common(*this, options); }

void Momentum::declare(OptionList& options) {
  declare_common(*this, options);
  options.add("momentum", momentum, "The share of the velocity that each step keeps.").at_least(0).below(1);
  options.add("nesterov", nesterov, "Use Nesterov's look-ahead.");
}

void RmsProp::declare(OptionList& options) {
  declare_common(*this, options);
  options.add("decay", decay, "Decay of the mean of the squared gradients.").at_least(0).below(1);
  options.add("epsilon", epsilon, "Added to the mean square, under the root.").above(0);
}

void Adam::declare(OptionList& options) { declare_adam(*this, options); }

void AdamW::declare(OptionList& options) {
  declare_adam(*this, options);
  options.add("weight_decay", weight_decay, "Each step shrinks weights, not biases, by this times the rate.")
      .at_least(0);
}

}  // namespace adanet
