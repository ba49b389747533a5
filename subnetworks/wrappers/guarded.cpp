#include "subnetworks/wrappers/guarded.h"

#include <set>
#include <stdexcept>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/base/thrown.h"
#include "subnetworks/job/names.h"

namespace adanet {
namespace {

struct Made {
  /// Null if it failed.
  std::shared_ptr<const Builder> builder;
  std::string name;
  std::string failure;
};

class Guarded final : public Builder {
 public:
  explicit Guarded(Made made) : made_(std::move(made)) {}

  std::string name() const override { return made_.name; }
  Subnetwork build(BuildContext& context) const override { return inner().build(context); }
  TrainOpSpec train_op(TrainContext& context) const override { return inner().train_op(context); }
  Setting hparams() const override { return inner().hparams(); }
  double job_bytes(const Problem& problem) const override { return inner().job_bytes(problem); }
  void check(const Problem& problem) const override { inner().check(problem); }
  std::optional<Dataset> training_rows(const BuildContext::Job& job) const override {
    return inner().training_rows(job);
  }

 private:
  const Builder& inner() const {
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

std::string take_free_name(const std::string& label, std::set<std::string>& taken) {
  std::string name = label;
  for (int number = 2; !taken.insert(name).second; ++number) name = label + std::to_string(number);
  return name;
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

}  // namespace adanet
