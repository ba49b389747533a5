#include "subnetworks/generators/pool.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "subnetworks/limits.h"
#include "subnetworks/wrappers/guarded.h"

namespace adanet {
namespace {

Builders make_builders(const PoolOptions& options, const Registry& registry) {
  std::vector<BuilderSource> sources;
  std::map<std::string, std::vector<Setting>> unnamed;
  for (Choice<Builder> candidate : options.candidates) {
    const std::string type = candidate.setting["type"].to_string();
    if (candidate.setting["name"] == Setting(type)) {
      std::vector<Setting>& of_type = unnamed[type];
      const auto number = std::ranges::find(of_type, candidate.setting) - of_type.begin() + 1;
      of_type.push_back(candidate.setting);
      if (number > 1) candidate.setting.entry("name") = type + std::to_string(number);
    }
    const Setting& name = candidate.setting["name"];
    sources.push_back({name.is_null() ? type : name.to_string(), [&, candidate] { return registry.make(candidate); }});
  }
  return guarded_builders(sources);
}

}  // namespace

void PoolOptions::declare(OptionList& options) {
  options.add("candidates", candidates, "The builders to train in every iteration.").required();
}

Problems PoolOptions::check() const {
  if (candidates.empty()) return {"`candidates` must list at least one builder"};
  if (candidates.size() <= most_pool_candidates) return {};
  return {fmt::format("`candidates` lists {} builders, and the limit is {}", candidates.size(), most_pool_candidates)};
}

Pool::Pool(const Builders& builders) : builders_(guarded_builders(builders)) {}

Pool::Pool(const PoolOptions& options, const Registry& registry) : builders_(make_builders(options, registry)) {}

void Pool::check(const Problem& problem) const {
  for (const auto& builder : builders_) check_before_training(*builder, problem);
}

}  // namespace adanet
