#include "estimator/refit/refit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "adanet/registry/resolve.h"
#include "adanet/text/text.h"
#include "ensemble/strategy.h"
#include "subnetworks/job/names.h"
#include "subnetworks/wrappers/forwarding.h"

namespace adanet {
namespace {

/// A member's builder, which draws the numbers that it drew before. On the same table it gives the same member.
class TrainedAgain final : public ForwardingBuilder {
 public:
  TrainedAgain(std::shared_ptr<const Builder> builder, std::string name, Origin origin, std::size_t rows)
      : builder_(std::move(builder)), name_(std::move(name)), origin_(std::move(origin)), rows_(rows) {}

  std::string name() const override { return name_; }
  std::optional<double> loss_to_beat() const override { return std::nullopt; }

  std::optional<Random> stream(const Random& search) const override {
    return search.fork(origin_.iteration).fork(origin_.builder_name);
  }

  Subnetwork build(BuildContext& context) const override {
    Subnetwork built = builder_->build(context);
    built.attributes.emplace_back(Origin::key, origin_.describe());
    return built;
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    TrainOpSpec spec = builder_->train_op(context);
    Stopping& stopping = spec.stopping;
    stopping.max_seconds.reset();
    if (!spec.op || (stopping.epochs && !origin_.was_cut_short)) return spec;
    const std::int64_t epoch = spec.op->steps_per_epoch();
    const std::int64_t planned = stopping.planned_steps(epoch, context.problem().max_iteration_steps);
    const auto steps = static_cast<double>(origin_.was_cut_short ? origin_.steps : std::max(planned, origin_.steps));
    // A learner that takes batches makes as many passes over the rows as it did.
    const double growth = static_cast<double>(rows_) / static_cast<double>(origin_.rows);
    stopping.max_steps = std::max<std::int64_t>(1, std::llround(steps * (epoch > 1 ? growth : 1)));
    stopping.epochs.reset();
    return spec;
  }

 private:
  const Builder& inner() const override { return *builder_; }

  std::shared_ptr<const Builder> builder_;
  std::string name_;
  Origin origin_;
  /// Of the new table. A wrapper may show its builder others.
  std::size_t rows_;
};

std::set<std::string> columns_of(const Schema& schema) {
  std::set<std::string> names;
  for (const Feature& feature : schema.features) names.insert(feature.name);
  return names;
}

void note_columns(const std::set<std::string>& these, const std::set<std::string>& but_not, const char* fault,
                  std::vector<std::string>& notes) {
  constexpr std::size_t most_named = 10;
  std::vector<std::string> names;
  for (const std::string& name : these) {
    if (!but_not.contains(name)) names.push_back(in_quotes(name));
  }
  if (names.empty()) return;
  notes.push_back(fmt::format("the refit {} {}: {}", fault, counted(names.size(), "column"),
                              fmt::join(std::span(names).first(std::min(names.size(), most_named)), ", ")));
}

}  // namespace

void RefitOptions::declare(OptionList& options) {
  options.add("file", file, "The earlier run's folder. `adanet refit` also takes the rest of the spec from there.")
      .required();
}

Refit::Refit(const RefitOptions& options, Registry registry) : folder_(options.file), registry_(std::move(registry)) {
  try {
    parent_.emplace(folder_);
  } catch (const InputError& error) {
    fault_ = error.what();
  }
}

const ParentRun& Refit::parent() const {
  if (!parent_) throw InputError(fault_);
  return *parent_;
}

// Members that were picked from a library stand alone. Any other may have been built on those before it.
std::vector<Refit::Members> Refit::rounds() const {
  const bool stand_alone = std::ranges::any_of(parent().spec["search"]["strategies"].items(), [&](const Setting& each) {
    return registry_.make(Choice<Strategy>{each})->needs_library();
  });
  std::vector<Members> rounds;
  for (const ParentRun::Member& member : parent().members) {
    if (stand_alone && !member.has_weight) continue;
    if (rounds.empty() || (!stand_alone && rounds.back().back().iteration != member.iteration)) rounds.emplace_back();
    rounds.back().push_back(member);
  }
  return rounds;
}

Builders Refit::proposals_at(const Origin& origin, GeneratorContext context) const {
  context.iteration = origin.iteration;
  context.budget.time.reset();
  try {
    return registry_.make(Choice<Generator>{origin.generator})->generate(context);
  } catch (const InputError&) {
    return {};  // It was a function of another process, or read a file that has gone.
  }
}

// Only the generator knows a builder that is no type of its own, or that reports only some of its options.
std::shared_ptr<const Builder> Refit::builder_of(const ParentRun::Member& member,
                                                 const GeneratorContext& context) const {
  for (const auto& builder : proposals_at(member.origin, context)) {
    if (builder->name() == member.origin.builder_name && to_json(builder->hparams()) == to_json(member.hparams))
      return builder;
  }
  try {
    // Its networks report themselves as `dnn`, but are wired otherwise.
    if (member.origin.generator["type"] == "layerwise") throw InputError("its generator does not propose it again");
    const Setting options = resolve_component(member.hparams, Builder::kind, registry_);
    for (const auto& [key, value] : options.entries()) {
      if (member.hparams[key].is_null()) throw InputError(fmt::format("its `hparams` lack the option `{}`", key));
    }
    return registry_.make(Choice<Builder>{options});
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot refit the member {} of {}: {}",
                                 subnetwork_name(member.iteration, member.builder_name), folder_.string(),
                                 error.what()));
  }
}

Builders Refit::generate(const GeneratorContext& context) const {
  const std::vector<Members> all = rounds();
  if (context.iteration >= all.size()) return {};
  Builders builders;
  std::set<std::string> names;
  for (const ParentRun::Member& member : all[context.iteration]) {
    builders.push_back(std::make_shared<TrainedAgain>(
        builder_of(member, context), take_free_name(member.builder_name, names), member.origin, context.data.rows));
  }
  return builders;
}

void Refit::check(const Problem& /*problem*/) const { parent(); }

std::vector<std::string> Refit::advice(const Problem& problem) const {
  if (!parent_) return {};
  const std::set<std::string> before = columns_of(load_model(folder_).schema);
  const std::set<std::string> now = columns_of(problem.schema);
  std::vector<std::string> notes;
  note_columns(now, before, "reads what its parent did not,", notes);
  note_columns(before, now, "does without its parent's", notes);
  return notes;
}

GeneratorDefaults Refit::defaults() const {
  GeneratorDefaults defaults{
      .strategy = with_type("all"), .ends_search = true, .needs_time_limit = false, .force_grow = true};
  if (parent_ && parent_->spec["ensemblers"].is_list()) defaults.ensembler = parent_->spec["ensemblers"].items().at(0);
  return defaults;
}

}  // namespace adanet
