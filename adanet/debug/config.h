#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "adanet/debug/reduction.h"
#include "adanet/debug/rules.h"
#include "adanet/options/option.h"

#pragma GCC visibility push(default)
namespace adanet::debug {

/// The steps at which to save. What it leaves unset comes from the wider schedule around it.
struct Schedule {
  std::optional<std::int64_t> save_interval;
  std::optional<std::int64_t> start_step;
  std::optional<std::int64_t> end_step;
  std::optional<std::vector<std::int64_t>> save_steps;

  void declare(OptionList& options);
};

/// What the whole hook, or one collection, saves and when.
struct Saving {
  std::vector<std::string> include_regex;
  Schedule schedule;
  std::optional<Schedule> train;
  std::optional<Schedule> eval;
  std::optional<std::vector<Reduction>> reductions;

  void declare(OptionList& options);
  Problems check() const;
};

struct Config {
  /// Its `include_regex` feeds the collection `default`, and turns it on.
  Saving saving;
  std::optional<std::vector<std::string>> include_collections;
  /// New collections, and additions to the built-in ones.
  std::map<std::string, Saving> collections;
  std::int64_t eval_interval = 100;
  std::vector<Rule> rules{NonFinite()};

  void declare(OptionList& options);
  Problems check() const;
};

/// Checks the keys of a spec's `debug` section. Throws an InputError that lists every fault.
Config resolve_config(const Setting& written);

/// The same for a JSON file.
Config read_config(const std::filesystem::path& file);

/// The file that ADANET_DEBUG_CONFIG names, if it is set.
std::optional<Config> config_from_environment();

}  // namespace adanet::debug
#pragma GCC visibility pop
