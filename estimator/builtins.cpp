#include "ensemble/builtins.h"

#include "adanet/registry/plugin.h"
#include "estimator/refit/refit.h"
#include "estimator/spec/spec.h"
#include "heads/builtins.h"
#include "subnetworks/builtins.h"

namespace adanet {

Registry built_in_registry(std::span<const std::string> plugins) {
  Registry registry;
  register_heads(registry);
  register_metrics(registry);
  register_subnetworks(registry);
  register_ensembles(registry);
  registry.add<Generator, Refit, RefitOptions>("refit",
                                               "Trains an earlier run's members again, and searches no further.");
  for (const std::string& library : plugins) load_plugin(library, registry);
  return registry;
}

}  // namespace adanet
