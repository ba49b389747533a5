#include "adanet/debug/collections.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "adanet/debug/moment.h"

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
std::optional<T> first_set(const std::optional<T>& own, const std::optional<T>& wider) {
  return own ? own : wider;
}

template <class Map>
void append_keys(const Map& map, Names& keys) {
  for (const auto& entry : map) keys.push_back(entry.first);
}

Schedule within(const Schedule& own, const Schedule& wider) {
  return {first_set(own.save_interval, wider.save_interval), first_set(own.start_step, wider.start_step),
          first_set(own.end_step, wider.end_step), first_set(own.save_steps, wider.save_steps)};
}

Schedule schedule_for(Mode mode, const Saving& saving) {
  return within((mode == Mode::train ? saving.train : saving.eval).value_or(Schedule()), saving.schedule);
}

}  // namespace

bool Collection::matches(const std::string& tensor) const {
  return std::ranges::any_of(patterns, [&](const Pattern& pattern) { return pattern(tensor); });
}

bool Collection::is_due(Mode mode, std::int64_t mode_step) const {
  const auto& [interval, start, end, steps] = mode == Mode::train ? train : eval;
  if (steps && std::ranges::find(*steps, mode_step) != steps->end()) return true;
  if (steps && !interval) return false;
  return mode_step % interval.value_or(mode == Mode::train ? 100 : 1) == 0 && mode_step >= start.value_or(0) &&
         (!end || mode_step < *end);
}

Names known_names(const Config& config) {
  Names known;
  append_keys(built_in_patterns(), known);
  append_keys(config.collections, known);
  return known;
}

Names included_names(const Config& config) {
  Names names = config.include_collections.value_or(Names());
  if (!config.include_collections) append_keys(config.collections, names);
  if (!config.saving.include_regex.empty()) names.emplace_back(default_collection);
  return names.empty() && !config.include_collections ? Names{"losses", "metrics"} : names;
}

std::vector<Collection> included_collections(const Config& config) {
  std::map<std::string, Names> expressions = built_in_patterns();
  expressions[default_collection] = config.saving.include_regex;
  const Names names = included_names(config);
  std::vector<Collection> included;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    const Saving own = config.collections.contains(name) ? config.collections.at(name) : Saving();
    const auto schedule = [&](Mode mode) { return within(schedule_for(mode, own), schedule_for(mode, config.saving)); };
    Collection collection{
        .name = name,
        .expressions = expressions[name],
        .train = schedule(Mode::train),
        .eval = schedule(Mode::eval),
        .reductions = first_set(own.reductions, config.saving.reductions).value_or(std::vector<Reduction>())};
    std::ranges::copy(own.include_regex, std::back_inserter(collection.expressions));
    std::ranges::transform(collection.expressions, std::back_inserter(collection.patterns), compile_pattern);
    included.push_back(std::move(collection));
  }
  return included;
}

}  // namespace adanet::debug
