#include "adanet/debug/config.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "adanet/base/error.h"
#include "adanet/debug/collections.h"
#include "adanet/debug/pattern.h"
#include "adanet/options/json.h"
#include "adanet/registry/resolve.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"

namespace adanet::debug {

void Schedule::declare(OptionList& options) {
  options
      .add("save_interval", save_interval,
           "Save at its multiples. Unset: every 100 steps and every evaluation, or only at `save_steps`.")
      .at_least(1);
  options.add("start_step", start_step, "The first step to which the interval applies.").at_least(0);
  options.add("end_step", end_step, "The first step to which it no longer applies.").at_least(0);
  options.add("save_steps", save_steps, "Further steps to save at.").at_least(0);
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
  const std::vector<std::string> known = known_names(*this);
  for (const std::string& name : included_names(*this)) {
    if (std::ranges::find(known, name) != known.end()) continue;
    problems.push_back(fmt::format("there is no collection {}; {}", in_quotes(name), suggest(name, known)));
  }
  return problems;
}

Config resolve_config(const Setting& written) {
  Registry registry;
  registry.describe(Rule());
  return resolve<Config>(written, registry);
}

Config read_config(const std::filesystem::path& file) {
  const std::string text = read_file(file);
  try {
    return resolve_config(parse_json(text));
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
