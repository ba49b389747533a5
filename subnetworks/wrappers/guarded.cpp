#include "subnetworks/wrappers/guarded.h"

#include <set>
#include <stdexcept>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/base/thrown.h"
#include "subnetworks/job/names.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/wrappers/forwarding.h"

namespace adanet {
namespace {

struct Made {
  /// Null if it failed.
  std::shared_ptr<const Builder> builder;
  std::string name;
  std::string failure;
};

class Guarded final : public ForwardingBuilder {
 public:
  explicit Guarded(Made made) : made_(std::move(made)) {}

  std::string name() const override { return made_.name; }

 private:
  const Builder& inner() const override {
    if (!made_.builder) throw std::runtime_error(made_.failure);
    return *made_.builder;
  }

  Made made_;
};

Made named(const std::shared_ptr<const Builder>& builder) {
  if (!builder) return {.failure = "the builder is null"};
  try {
    return {builder, builder->name()};
  } catch (...) {
    return {.failure = thrown_message()};
  }
}

Made made_from(const BuilderSource& source) {
  try {
    return named(source.make());
  } catch (const InputError&) {
    throw;
  } catch (...) {
    return {.failure = thrown_message()};
  }
}

}  // namespace

Builders guarded_builders(std::span<const BuilderSource> sources) {
  std::vector<Made> made;
  std::set<std::string> taken;
  for (const BuilderSource& source : sources) taken.insert(made.emplace_back(made_from(source)).name);
  Builders builders;
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (!made[i].builder) made[i].name = take_free_name(sources[i].label, taken);
    builders.push_back(std::make_shared<Guarded>(std::move(made[i])));
  }
  check_names(builders);
  return builders;
}

Builders guarded_builders(const Builders& builders) {
  std::vector<BuilderSource> sources;
  for (const auto& builder : builders) sources.push_back({"unnamed", [&] { return builder; }});
  return guarded_builders(sources);
}

void check_before_training(const Builder& builder, const Problem& problem) {
  try {
    builder.check(problem);
    require_obedient_start(builder, problem);
  } catch (const InputError&) {
    throw;
  } catch (...) {
    return;  // Not the user's fault. It is asked again before it trains, and that costs only its candidate.
  }
}

}  // namespace adanet
