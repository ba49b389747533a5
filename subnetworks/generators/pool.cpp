#include "subnetworks/generators/pool.h"

#include <map>

namespace adanet {
namespace {

Builders make_builders(const PoolOptions& options, const Registry& registry) {
  Builders builders;
  std::map<std::string, std::vector<Setting>> unnamed;
  for (Choice<Builder> candidate : options.candidates) {
    const std::string type = candidate.setting["type"].to_string();
    if (candidate.setting["name"] == Setting(type)) {
      std::vector<Setting>& of_type = unnamed[type];
      const auto number = std::ranges::find(of_type, candidate.setting) - of_type.begin() + 1;
      of_type.push_back(candidate.setting);
      if (number > 1) candidate.setting.entry("name") = type + std::to_string(number);
    }
    builders.push_back(registry.make(candidate));
  }
  return builders;
}

}  // namespace

void PoolOptions::declare(OptionList& options) {
  options.add("candidates", candidates, "The builders to train in every iteration.").required();
}

Problems PoolOptions::check() const {
  return candidates.empty() ? Problems{"`candidates` must list at least one builder"} : Problems{};
}

Pool::Pool(Builders builders) : builders_(std::move(builders)) { check_names(builders_); }

Pool::Pool(const PoolOptions& options, const Registry& registry) : Pool(make_builders(options, registry)) {}

}  // namespace adanet
