#include "subnetworks/stopping.h"

#include <algorithm>
#include <cmath>

#include "adanet/options/declare.h"

namespace adanet {

void Stopping::declare(OptionList& options) {
  options.add("max_steps", max_steps, "Steps for each fold. Unset: search.max_iteration_steps, or else the type's own.")
      .at_least(1);
  options.add("epochs", epochs, "Passes over the training rows for each fold. With max_steps, the lower holds.")
      .above(0)
      .at_most(1e6);
  options
      .add("patience", patience,
           "Stop after this many checks without a lower held-out loss, and go back to the best. 0 never stops early.")
      .at_least(0);
  options.add("check_every", check_every, "Steps between checks of the held-out loss. Unset: one epoch.").at_least(1);
  options.add("restore_best", restore_best,
              "False keeps the last model, whose held-out loss is not flattered by the choice.");
}

std::int64_t Stopping::planned_steps(std::int64_t steps_per_epoch,
                                     std::optional<std::int64_t> max_iteration_steps) const {
  if (!epochs) return max_steps.value_or(max_iteration_steps.value_or(default_steps));
  const auto steps = static_cast<std::int64_t>(std::ceil(*epochs * static_cast<double>(steps_per_epoch)));
  return std::min(steps, max_steps.value_or(steps));
}

}  // namespace adanet
