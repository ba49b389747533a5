#include "subnetworks/stopping.h"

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

}  // namespace adanet
