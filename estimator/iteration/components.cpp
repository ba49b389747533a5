#include "estimator/iteration/components.h"

#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "adanet/base/error.h"
#include "ensemble/nonnegative.h"
#include "estimator/spec/make_part.h"
#include "subnetworks/monotone/obedience.h"

namespace adanet {

bool Components::needs_library() const { return std::ranges::any_of(strategies, &Strategy::needs_library); }

bool Components::needs_last_layers() const { return std::ranges::any_of(ensemblers, &Ensembler::needs_last_layer); }

void Components::check(const Problem& problem) const {
  require_obedient_head(problem);
  generator->check(problem);
  for (const auto& ensembler : ensemblers) {
    if (!ensembler->needs_last_layer() || problem.splits.folds.size() == 1) continue;
    throw InputError(
        fmt::format("ensemblers: '{}' works on the members' last layers, as `weights: matrix` and `mean_last_layer` "
                    "do, but each of "
                    "the {} folds learns a last layer of its own, and their units do not correspond; use `validation: "
                    "{{holdout: 0.2}}`",
                    ensembler->name(), problem.splits.folds.size()));
  }
}

Components make_components(const Spec& spec, const Registry& registry) {
  Components components{.generator = make_part(spec.generator, registry)};
  for (const auto& choice : spec.search.strategies) components.strategies.push_back(make_part(choice, registry));
  for (const auto& choice : spec.hooks) components.hooks.push_back(make_part(choice, registry));
  std::set<std::string> names;
  for (const auto& choice : spec.ensemblers) {
    std::shared_ptr<const Ensembler>& ensembler = components.ensemblers.emplace_back(make_part(choice, registry));
    if (!spec.data.monotone.empty()) ensembler = with_nonnegative_weights(ensembler);
    const std::string name = ensembler->name();
    if (!names.insert(name).second) {
      throw InputError(fmt::format("ensemblers: two are named '{}'; give each a `name` of its own", name));
    }
  }
  return components;
}

}  // namespace adanet
