#include "ensemble/builtins.h"

#include "ensemble/complexity_regularized.h"
#include "ensemble/mean.h"
#include "ensemble/strategies.h"

namespace adanet {

void register_ensembles(Registry& registry) {
  registry.add<Strategy, GrowStrategy, NoOptions>("grow", "Tries adding each new candidate to the ensemble.");
  registry.add<Strategy, SoloStrategy, NoOptions>("solo", "Tries each new candidate alone.");
  registry.add<Strategy, AllStrategy, NoOptions>("all", "Tries adding all new candidates at once.");
  registry.add<Strategy, LibraryStrategy, NoOptions>(
      "library", "Offers the members and the last 32 iterations' losers again, and lets the weights choose.");

  registry.add<Ensembler, ComplexityRegularized, ComplexityRegularizedOptions>(
      "complexity_regularized", "Learns a weight for each member, with a penalty that grows with its complexity.");
  registry.add<Ensembler, Mean, MeanOptions>("mean", "Averages the members' logits.");
}

}  // namespace adanet
