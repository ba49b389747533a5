#include "ensemble/mean.h"

#include <fmt/format.h>
#include "adanet/base/error.h"

namespace adanet {

void MeanOptions::declare(OptionList& options) {
  options.add("name", name, "This ensembler's name, to tell several apart.");
  options.add("mean_last_layer", mean_last_layer,
              "Also output the mean of the members' last layers, which must be equally wide. It rules out folds.");
}

Mixture Mean::fit(const MixingTask& task) const {
  const FrozenSubnetwork& first = *task.members.front();
  for (const Member& member : task.members) {
    const std::size_t width = member->last_layer_or_logits().columns;
    if (options_.mean_last_layer && width != first.last_layer_or_logits().columns) {
      throw InputError(fmt::format("mean_last_layer needs last layers of one width, but {} has {} units and {} has {}",
                                   first.name, first.last_layer_or_logits().columns, member->name, width));
    }
  }
  return {.weights = std::vector<Weight>(task.members.size(), 1 / static_cast<double>(task.members.size())),
          .mean_last_layer = options_.mean_last_layer};
}

}  // namespace adanet
