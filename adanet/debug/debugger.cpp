#include "adanet/debug/debugger.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "adanet/base/archive.h"
#include "adanet/debug/store_writer.h"
#include "adanet/options/declare.h"

namespace adanet::debug {

Debugger::Debugger(const Config& config, std::filesystem::path folder) : folder_(std::move(folder)) {
  configure(config);
}

void Debugger::include(const std::string& collection, const std::string& pattern) {
  Config config = config_;
  config.collections[collection].include_regex.push_back(pattern);
  configure(config);
}

void Debugger::configure(const Config& config) {
  // A configuration from C++ gets the checks that a spec's does.
  config_ = resolve_config(to_setting(config));
  collections_ = included_collections(config_);
}

Recorder::Recorder(const Debugger& debugger, const std::string& subnetwork, std::size_t fold)
    : debugger_(debugger), store_(debugger.folder_ / subnetwork), fold_(fold), can_save_(!debugger.folder_.empty()) {}

std::vector<std::string> Recorder::observe(const Moment& moment) {
  const std::int64_t mode_step = moment.mode == Mode::train ? moment.step : evaluations_++;
  std::vector<std::string> warnings;
  try {
    if (can_save_ && !std::exchange(begun_, true)) forget_tensors(store_, fold_, moment.step);
    if (can_save_) save(moment, mode_step);
  } catch (const std::runtime_error& error) {
    can_save_ = false;
    warnings.push_back(fmt::format("fold {} saves no more tensors: {}", fold_, error.what()));
  }

  const std::vector<Rule>& rules = debugger_.config_.rules;
  memories_.resize(rules.size());
  const auto apply = [&]<class Chosen>(const Chosen& rule, RuleMemory& memory) {
    const Finding finding = memory.tripped ? std::nullopt : check(rule, moment, memory);
    if (!finding) return;
    memory.tripped = true;
    warnings.push_back(
        fmt::format("the rule {} tripped at step {} of fold {}: {}", Chosen::type, moment.step, fold_, *finding));
    if (rule.action == Action::stop) throw RuleTripped(warnings.back());
  };
  for (std::size_t i = 0; i < rules.size(); ++i)
    std::visit([&](const auto& rule) { apply(rule, memories_[i]); }, rules[i]);
  return warnings;
}

void Recorder::save(const Moment& moment, std::int64_t mode_step) {
  const auto is_due = [&](const Collection& collection) { return collection.is_due(moment.mode, mode_step); };
  if (std::ranges::none_of(debugger_.collections_, is_due)) return;

  const std::size_t names_known = matches_.size();
  std::vector<SavedTensor> saved;
  for (const Watched& tensor : moment.tensors()) {
    bool whole = false;
    std::set<Reduction> reductions;
    for (const Collection* collection : collections_of(tensor.name)) {
      if (!is_due(*collection)) continue;
      if (collection->reductions.empty() || tensor.dimensions.empty()) {
        whole = true;
      } else {
        reductions.insert(collection->reductions.begin(), collection->reductions.end());
      }
    }
    const auto add = [&](const std::string& name, const std::vector<std::size_t>& dimensions,
                         std::vector<float> values) {
      saved.push_back({name, moment.step, fold_, moment.mode, mode_step, dimensions, std::move(values)});
    };
    if (whole) add(tensor.name, tensor.dimensions, {tensor.values.begin(), tensor.values.end()});
    for (const Reduction reduction : reductions) {
      add(tensor.name + "/" + name_of(reduction), {}, {static_cast<float>(reduce(reduction, tensor.values))});
    }
  }
  if (matches_.size() > names_known) list_collections();
  add_tensors(store_, std::move(saved));
}

const Recorder::Collections& Recorder::collections_of(const std::string& name) {
  const auto [entry, is_new] = matches_.try_emplace(name);
  if (!is_new) return entry->second;
  for (const Collection& collection : debugger_.collections_) {
    if (collection.matches(name)) entry->second.push_back(&collection);
  }
  return entry->second;
}

void Recorder::list_collections() const {
  SavedCollections listed;
  for (const auto& collection : debugger_.collections_) listed[collection.name].patterns = collection.expressions;
  for (const auto& [name, collections] : matches_) {
    for (const Collection* collection : collections) listed[collection->name].names.insert(name);
  }
  const std::scoped_lock lock(debugger_.listing_);
  add_collections(store_, std::move(listed));
}

void Recorder::archive(Archive& state) { state.field("evaluations", evaluations_).field("rules", memories_); }

}  // namespace adanet::debug
