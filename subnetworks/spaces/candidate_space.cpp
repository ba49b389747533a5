#include "subnetworks/spaces/candidate_space.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/registry/range.h"
#include "adanet/registry/resolve.h"
#include "adanet/registry/scalars.h"
#include "subnetworks/job/names.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/wrappers/guarded.h"

namespace adanet {
namespace {

/// What a number is varied within when the user gave no range. Null for one that is best left alone.
Setting range_round_default(const Option& option) {
  constexpr double real_factor = 4;
  const Setting& usual = option.default_value;
  const bool says_when_to_stop = std::ranges::count(section_of<Stopping>().options, option.name, &Option::name) > 0;
  if (says_when_to_stop || !usual.is_number() || usual.number() <= 0) return {};
  Setting::List values;
  if (option.form == Option::Form::integer) {
    // Halving and doubling keep most sizes that must divide each other doing so.
    for (const double factor : {0.5, 1.0, 2.0}) {
      if (auto value = as_scalar(usual.number() * factor, option)) values.push_back(std::move(*value));
    }
    return values.size() > 1 ? make_range(Range::Kind::choice, std::move(values)) : Setting();
  }
  for (const double factor : {1 / real_factor, real_factor}) {
    values.push_back(as_scalar(usual.number() * factor, option).value_or(usual));
  }
  return make_range(Range::Kind::log_uniform, std::move(values));
}

}  // namespace

CandidateSpace::CandidateSpace(std::string name, Setting space, std::shared_ptr<const Registry> registry)
    : name_(std::move(name)), space_(std::move(space)), registry_(std::move(registry)) {
  constexpr int attempts = 200;
  const auto middle = [](const std::string& /*path*/, std::size_t choices) { return choices > 0 ? 0 : 0.5; };
  std::optional<Setting> options = options_at(middle);
  Random random;
  for (int attempt = 0; !options && attempt < attempts && has_ranges(); ++attempt) {
    options = options_at([&](const std::string& /*path*/, std::size_t /*choices*/) { return random.uniform(); });
  }
  first_options_ = options ? *options : complete(fill_ranges(space_, middle));  // throws the builder's reason
}

bool CandidateSpace::has_ranges() const { return has_range(space_); }

CandidateSpace CandidateSpace::widened() const {
  CandidateSpace wider = *this;
  for (const Option& option : registry_->find(Builder::kind, space_["type"].text())->section.options) {
    if (!space_[option.name].is_null()) continue;
    if (Setting range = range_round_default(option); !range.is_null()) wider.space_.entry(option.name) = range;
    // Of the options within others, only an optimizer's rate is known to be worth varying.
    const Option rate{.form = Option::Form::number, .default_value = option.default_value["learning_rate"]};
    if (Setting range = range_round_default(rate); !range.is_null())
      wider.space_.entry(option.name).entry("learning_rate") = range;
  }
  return wider;
}

std::shared_ptr<const Builder> CandidateSpace::make(const Setting& options) const {
  const BuilderSource source{name_, [&] { return registry_->make(Choice<Builder>{options}); }};
  return guarded_builders({&source, 1}).front();
}

Setting CandidateSpace::complete(const Setting& options) const {
  Setting all = resolve_component(options, Builder::kind, *registry_, name_);
  make(all);
  return all;
}

std::optional<Setting> CandidateSpace::options_at(const Chooser& choose) const {
  try {
    return complete(fill_ranges(space_, choose));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Setting CandidateSpace::options_of(const Report& report) const {
  Setting options = report.hparams;
  if (const Setting& name = first_options_["name"]; name.is_text()) options.entry("name") = name;
  return options;
}

std::optional<Point> CandidateSpace::locate(const Report& report) const {
  return candidate_of(report.name) == name_ ? adanet::locate(space_, report.hparams) : std::nullopt;
}

std::shared_ptr<const Builder> CandidateSpace::trial(Setting options, std::size_t number,
                                                     const TrialLimits& limits) const {
  std::string name = trial_name(name_, number);
  if (std::as_const(options)["name"].is_text()) options.entry("name") = name;
  return make_trial(make(options), std::move(name), options, limits);
}

void CandidateSpace::check(const Problem& problem) const {
  if (!has_ranges()) return check_before_training(*make(first_options_), problem);
  if (has_monotone_columns(problem.schema)) require_obedient_start(*make(first_options_), problem);
}

std::vector<CandidateSpace> candidate_spaces(std::span<const Choice<Builder>> candidates, const Registry& registry) {
  const auto shared_registry = std::make_shared<const Registry>(registry);
  std::vector<CandidateSpace> spaces;
  std::set<std::string> taken;
  for (const auto& [setting] : candidates) {
    const Setting& label = setting["name"].is_text() ? setting["name"] : setting["type"];
    Setting::Map options = setting.entries();
    std::erase_if(options, [](const auto& entry) { return entry.first == "name"; });  // Each trial has its own.
    spaces.emplace_back(take_free_name(label.text(), taken), std::move(options), shared_registry);
    check_names(std::array{spaces.back().trial(spaces.back().first_options(), 0, {})});
  }
  return spaces;
}

}  // namespace adanet
