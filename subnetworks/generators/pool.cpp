#include "subnetworks/generators/pool.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "adanet/base/error.h"
#include "subnetworks/limits.h"
#include "subnetworks/names.h"

namespace adanet {
namespace {

/// Stands in for a builder that threw while it was being made, so that only its own candidate is lost.
class Broken final : public Builder {
 public:
  Broken(std::string name, std::string reason) : name_(std::move(name)), reason_(std::move(reason)) {}

  std::string name() const override { return name_; }
  Subnetwork build(BuildContext& /*context*/) const override { throw std::runtime_error(reason_); }
  TrainOpSpec train_op(TrainContext& /*context*/) const override { throw std::runtime_error(reason_); }

 private:
  std::string name_;
  std::string reason_;
};

std::shared_ptr<const Builder> make_builder(const Choice<Builder>& candidate, const Registry& registry) {
  try {
    return registry.make(candidate);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    const Setting& name = candidate.setting["name"];
    return std::make_shared<Broken>((name.is_null() ? candidate.setting["type"] : name).to_string(), error.what());
  }
}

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
    builders.push_back(make_builder(candidate, registry));
  }
  return builders;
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

Pool::Pool(Builders builders) : builders_(std::move(builders)) { check_names(builders_); }

Pool::Pool(const PoolOptions& options, const Registry& registry) : Pool(make_builders(options, registry)) {}

void Pool::check(const Problem& problem) const {
  for (const auto& builder : builders_) {
    try {
      builder->check(problem);
    } catch (const InputError&) {
      throw;
    } catch (const std::exception&) {
      continue;  // Not the user's fault, so it may cost this candidate when it trains, but not the search.
    }
  }
}

}  // namespace adanet
