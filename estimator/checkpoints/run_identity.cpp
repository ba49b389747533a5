#include "estimator/checkpoints/run_identity.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "adanet/base/archive.h"
#include "adanet/base/error.h"
#include "adanet/base/hash.h"
#include "adanet/model/model_file.h"
#include "adanet/registry/resolve.h"
#include "estimator/spec/memory_table_name.h"

namespace adanet {
namespace {

constexpr const char* data_hash = "the data";

bool is_free_to_change(const std::string& key) {
  constexpr std::array free{"data.train",
                            "data.train_labels",
                            "data.test",
                            "data.split",
                            "data.test_labels",
                            "data.encoding",
                            "validation.labels",
                            "search.time_limit",
                            "search.max_iterations",
                            "search.patience",
                            "search.threads",
                            "search.memory_limit",
                            "search.checkpoint_seconds",
                            "search.keep_candidates",
                            "plugins",
                            "debug",
                            "summaries",
                            "lineage"};
  return std::ranges::count(free, key) > 0 || key.ends_with(".file");
}

/// The values that are no maps, by dotted key. A list of maps counts as a map of positions.
void flatten(const Setting& setting, const std::string& key, std::map<std::string, Setting>& leaves) {
  const auto inner = [&](const std::string& part) { return key.empty() ? part : key + "." + part; };
  if (setting.is_map() && !is_free_to_change(key)) {
    for (const auto& [name, value] : setting.entries()) flatten(value, inner(name), leaves);
  } else if (setting.is_list() && std::ranges::any_of(setting.items(), &Setting::is_map)) {
    for (std::size_t i = 0; i < setting.items().size(); ++i)
      flatten(setting.items()[i], inner(std::to_string(i)), leaves);
  } else {
    leaves[key] = setting;
  }
}

std::map<std::string, Setting> leaves_of(const Setting& spec) {
  std::map<std::string, Setting> leaves;
  flatten(spec, "", leaves);
  return leaves;
}

std::uint64_t hash_rows(const Problem& problem) {
  std::uint64_t hash = 0;
  const auto add = [&](const auto& values) { hash = hash_of(std::as_bytes(std::span(values)), hash); };
  const Dataset& data = problem.data;
  add(data.features.flat());
  add(data.labels.flat());
  add(data.weights);
  add(data.groups);
  add(data.times);
  // Members' outputs are kept by position, and mean nothing under other splits.
  for (const Fold& fold : problem.splits.folds) {
    add(fold.training);
    add(fold.heldout);
  }
  for (const Feature& feature : problem.schema.features) {
    add(feature.name + feature.word);
    add(std::array{feature.offset});
    std::ranges::for_each(feature.levels, add);
  }
  for (const Target& target : problem.schema.targets) {
    add(std::array{target.offset});
    std::ranges::for_each(target.classes, add);
  }
  return hash;
}

// Options that a later release has added get their defaults.
Setting brought_up_to_date(const Setting& spec, const Registry& registry) {
  try {
    return to_setting(resolve<Spec>(spec, registry));
  } catch (const InputError&) {
    return spec;
  }
}

}  // namespace

void RunIdentity::archive(Archive& state) {
  state.field("spec", spec).field("hashes", hashes).field("plugins_hash", plugins_hash);
}

std::uint64_t hash_of_plugins(const Spec& spec) {
  std::uint64_t hash = 0;
  for (const std::string& library : spec.plugins) hash ^= hash_of_file(library).value_or(0);
  return hash;
}

RunIdentity identify_run(const Spec& spec, const Problem& problem) {
  RunIdentity identity{to_setting(spec), {{data_hash, hash_rows(problem)}}, hash_of_plugins(spec)};
  for (const auto& [key, value] : leaves_of(identity.spec)) {
    if (!key.starts_with("generator.") || !key.ends_with(".file") || !value.is_text()) continue;
    std::filesystem::path path = value.text();
    if (std::filesystem::is_directory(path)) path /= model_file_name;
    if (const auto hash = hash_of_file(path)) identity.hashes["the file at " + key] = *hash;
  }
  return identity;
}

void keep_picked_method(const RunIdentity& stored, ValidationSpec& validation) {
  if (validation.none || validation.folds || validation.holdout || validation.file || validation.fold_column) return;
  const Setting& picked = stored.spec["validation"];
  if (picked["folds"].is_integer()) validation.folds = static_cast<int>(picked["folds"].integer());
  if (picked["holdout"].is_number()) validation.holdout = picked["holdout"].number();
}

std::vector<std::string> differences(const RunIdentity& stored, const RunIdentity& wanted, const Registry& registry) {
  std::map<std::string, Setting> before = leaves_of(brought_up_to_date(stored.spec, registry));
  std::map<std::string, Setting> now = leaves_of(brought_up_to_date(wanted.spec, registry));
  for (const auto& entry : now) before.try_emplace(entry.first);
  const auto shown = [](const Setting& value) { return value.is_null() ? "unset" : value.to_string(); };
  std::vector<std::string> found;
  for (const auto& [key, value] : before) {
    if (is_free_to_change(key) || value == now[key]) continue;
    found.push_back(fmt::format("{} was {}, and is now {}", key, shown(value), shown(now[key])));
  }
  // Settings such as `data.ignore` change the rows too, and then are the cause to name.
  if (!found.empty()) return found;
  std::map<std::string, std::uint64_t> hashes = stored.hashes;
  hashes.insert(wanted.hashes.begin(), wanted.hashes.end());
  for (const auto& [name, hash] : hashes) {
    if (stored.hashes.contains(name) && wanted.hashes.contains(name) && wanted.hashes.at(name) == hash) continue;
    const Setting& validation_file = wanted.spec["validation"]["file"];
    const std::string tables = wanted.spec["data"]["train"].to_string() +
                               (validation_file.is_null() ? "" : " or " + validation_file.to_string());
    const bool is_in_files = name == data_hash && !is_memory_table(wanted.spec["data"]["train"].to_string());
    found.push_back(fmt::format("{}{} has changed", name, is_in_files ? " in " + tables : ""));
  }
  return found;
}

std::vector<std::string> differences_but_rows(const RunIdentity& stored, RunIdentity wanted, const Registry& registry) {
  // Another encoding is free only while it gives the same rows.
  if (const Setting& encoding = std::as_const(wanted.spec)["data"]["encoding"];
      encoding != stored.spec["data"]["encoding"])
    return {fmt::format("data.encoding is now {}, which reads the table otherwise",
                        encoding.is_null() ? "unset" : encoding.to_string())};
  wanted.hashes[data_hash] = stored.hashes.at(data_hash);
  return differences(stored, wanted, registry);
}

}  // namespace adanet
