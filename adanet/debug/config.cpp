#include "adanet/debug/config.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "adanet/base/error.h"
#include "adanet/base/files.h"
#include "adanet/base/text.h"
#include "adanet/debug/pattern.h"
#include "adanet/options/json.h"
#include "adanet/options/resolve.h"

namespace adanet::debug {
namespace {

using Names = std::vector<std::string>;

constexpr const char* default_collection = "default";

std::map<std::string, Names> built_in_patterns() {
  const auto beginning = [](const char* prefix) { return Names{fmt::format("^{}", prefix)}; };
  const auto parameters = [](const char* ending) {
    return Names{fmt::format("^(?!{}).*{}$", gradient_prefix, ending)};
  };
  return {{default_collection, {}},
          {"losses", {fmt::format("^({}|{})$", loss_name, heldout_loss_name)}},
          {"weights", parameters("weights")},
          {"biases", parameters("bias")},
          {"gradients", beginning(gradient_prefix)},
          {"activations", beginning(activation_prefix)},
          {"metrics", beginning(metric_prefix)},
          {"all", {".*"}}};
}

template <class T>
const std::optional<T>& first_set(const std::optional<T>& own, const std::optional<T>& wider) {
  return own ? own : wider;
}

template <class Map>
void append_keys(const Map& map, Names& keys) {
  for (const auto& entry : map) keys.push_back(entry.first);
}

Names included_names(const Config& config) {
  Names names = config.include_collections.value_or(Names());
  if (!config.include_collections) append_keys(config.collections, names);
  if (!config.saving.include_regex.empty()) names.emplace_back(default_collection);
  return names.empty() && !config.include_collections ? Names{"losses", "metrics"} : names;
}

}  // namespace

void Schedule::declare(OptionList& options) {
  options
      .add("save_interval", save_interval,
           "Save at its multiples. Unset: every 100 steps and every evaluation, or only at `save_steps`.")
      .at_least(1);
  options.add("start_step", start_step, "The first step to which the interval applies.").at_least(0);
  options.add("end_step", end_step, "The first step to which it no longer applies.").at_least(0);
  options.add("save_steps", save_steps, "Further steps to save at.").at_least(0);
}

Schedule Schedule::within(const Schedule& wider) const {
  return {first_set(save_interval, wider.save_interval), first_set(start_step, wider.start_step),
          first_set(end_step, wider.end_step), first_set(save_steps, wider.save_steps)};
}

bool Schedule::is_due(Mode mode, std::int64_t mode_step) const {
  if (save_steps && std::ranges::find(*save_steps, mode_step) != save_steps->end()) return true;
  if (save_steps && !save_interval) return false;
  return mode_step % save_interval.value_or(mode == Mode::train ? 100 : 1) == 0 &&
         mode_step >= start_step.value_or(0) && (!end_step || mode_step < *end_step);
}

void Saving::declare(OptionList& options) {
  options.add("include_regex", include_regex, "Regular expressions to search for in the names of tensors.");
  schedule.declare(options);
  options.add("train", train, "A schedule for training steps only.");
  options.add("eval", eval, "A schedule for evaluations only, which it counts in place of steps.");
  options.add("reductions", reductions, "Save these in place of whole tensors.");
}

Problems Saving::check() const {
  Problems problems;
  for (const std::string& expression : include_regex) {
    try {
      compile_pattern(expression);
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  return problems;
}

Schedule Saving::schedule_for(Mode mode) const {
  return (mode == Mode::train ? train : eval).value_or(Schedule()).within(schedule);
}

void Config::declare(OptionList& options) {
  options.add("include_collections", include_collections,
              "The collections to save. Unset: those under `collections`, or with none and no `include_regex`, losses "
              "and metrics.");
  saving.declare(options);
  options.add("collections", collections,
              "New collections by name, and additions to default, losses, weights, biases, gradients, activations, "
              "metrics and all.");
  options.add("eval_interval", eval_interval, "Steps between evaluations on the held-out rows.").at_least(1);
  options.add("rules", rules, "What to watch for.");
}

Problems Config::check() const {
  Problems problems = saving.check();
  Names known;
  append_keys(built_in_patterns(), known);
  append_keys(collections, known);
  for (const std::string& name : included_names(*this)) {
    if (std::ranges::find(known, name) != known.end()) continue;
    problems.push_back(fmt::format("there is no collection {}; {}", in_quotes(name), suggest(name, known)));
  }
  return problems;
}

std::map<std::string, Saving> Config::included() const {
  std::map<std::string, Names> patterns = built_in_patterns();
  patterns[default_collection] = saving.include_regex;
  std::map<std::string, Saving> result;
  for (const std::string& name : included_names(*this)) {
    const Saving own = collections.contains(name) ? collections.at(name) : Saving();
    Names all = patterns[name];
    all.insert(all.end(), own.include_regex.begin(), own.include_regex.end());
    result[name] = {.include_regex = std::move(all),
                    .train = own.schedule_for(Mode::train).within(saving.schedule_for(Mode::train)),
                    .eval = own.schedule_for(Mode::eval).within(saving.schedule_for(Mode::eval)),
                    .reductions = first_set(own.reductions, saving.reductions)};
  }
  return result;
}

Config read_config(const std::filesystem::path& file) {
  const std::string text = read_file(file);
  Registry registry;
  registry.describe(Rule());
  try {
    return resolve<Config>(parse_json(text), registry);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

std::optional<Config> config_from_environment() {
  const char* file = std::getenv("ADANET_DEBUG_CONFIG");
  if (file == nullptr || *file == '\0') return std::nullopt;
  try {
    return read_config(file);
  } catch (const InputError& error) {
    throw InputError(fmt::format("ADANET_DEBUG_CONFIG: {}", error.what()));
  }
}

}  // namespace adanet::debug
