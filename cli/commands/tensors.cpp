#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "adanet/base/error.h"
#include "adanet/debug/reduction.h"
#include "adanet/debug/store.h"
#include "adanet/options/declare.h"
#include "adanet/options/json.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/output.h"

namespace adanet::cli {
namespace {

using debug::SavedTensor;
using Stores = std::map<std::string, debug::TensorStore>;

template <class Range>
Setting list_of(const Range& values) {
  return Setting::List(values.begin(), values.end());
}

void list_tensors(const Stores& stores, bool json) {
  struct History {
    std::vector<std::size_t> dimensions;
    std::set<std::int64_t> steps;
  };
  Setting::List listed;
  TextTable rows{{"subnetwork", "tensor", "shape", "steps"}};
  for (const auto& [subnetwork, store] : stores) {
    std::map<std::string, History> histories;
    for (const std::int64_t step : store.steps()) {
      for (const SavedTensor& tensor : store.read(step)) {
        histories[tensor.name].dimensions = tensor.dimensions;
        histories[tensor.name].steps.insert(step);
      }
    }
    for (const auto& [name, history] : histories) {
      const auto& [dimensions, steps] = history;
      listed.emplace_back(Setting::Map{
          {"subnetwork", subnetwork}, {"name", name}, {"shape", list_of(dimensions)}, {"steps", list_of(steps)}});
      rows.push_back({subnetwork, name, list_of(dimensions).to_string(),
                      fmt::format("{}, from {} to {}", steps.size(), *steps.begin(), *steps.rbegin())});
    }
  }
  if (json) {
    std::cout << to_json(listed);
  } else {
    print_table(rows, "");
  }
}

Setting describe(const std::string& subnetwork, const SavedTensor& tensor) {
  return Setting::Map{{"subnetwork", subnetwork},
                      {"name", tensor.name},
                      {"step", tensor.step},
                      {"fold", tensor.fold},
                      {"mode", name_of(tensor.mode)},
                      {"mode_step", tensor.mode_step},
                      {"shape", list_of(tensor.dimensions)},
                      {"values", list_of(std::vector<double>(tensor.values.begin(), tensor.values.end()))}};
}

std::string in_brief(const SavedTensor& tensor) {
  using enum debug::Reduction;
  const auto reduced = [&](debug::Reduction how) { return fmt::format("{:.5g}", debug::reduce(how, tensor.values)); };
  if (tensor.values.size() == 1) return reduced(mean);
  return fmt::format("{} to {}, mean {}", reduced(min), reduced(max), reduced(mean));
}

[[noreturn]] void refuse_name(const Stores& stores, const std::string& name) {
  std::set<std::string> names;
  for (const auto& [subnetwork, store] : stores) names.merge(store.names());
  throw InputError(fmt::format("no tensor {} was saved; {}", in_quotes(name),
                               suggest(name, std::vector(names.begin(), names.end()))));
}

void show_tensor(const Stores& stores, const std::string& name, bool json) {
  const std::string first_part = name.substr(0, name.find('/'));
  const bool scoped = first_part != name && stores.contains(first_part);
  Setting::List listed;
  TextTable rows{{"subnetwork", "step", "fold", "mode", "value"}};
  for (const auto& [subnetwork, store] : stores) {
    if (scoped && subnetwork != first_part) continue;
    for (const SavedTensor& tensor : store.read(scoped ? name.substr(first_part.size() + 1) : name)) {
      if (json) listed.push_back(describe(subnetwork, tensor));
      rows.push_back({subnetwork, std::to_string(tensor.step), std::to_string(tensor.fold), name_of(tensor.mode),
                      in_brief(tensor)});
    }
  }
  if (rows.size() == 1) refuse_name(stores, name);
  if (json) {
    std::cout << to_json(listed);
  } else {
    print_table(rows, "");
  }
}

}  // namespace

void run_tensors(const TensorsArguments& arguments) {
  if (!std::filesystem::is_directory(arguments.run)) throw InputError(arguments.run + " is not a run folder");
  std::set<std::string> damaged;
  const auto warn_once = [&](const std::string& message) {
    if (damaged.insert(message).second) warn(message + "; it is skipped");
  };
  const Stores stores =
      debug::TensorStore::all_in(std::filesystem::path(arguments.run) / debug::tensors_folder, warn_once);
  if (stores.empty()) {
    throw InputError(arguments.run + " has no saved tensors; a search saves them if its spec has a `debug` section");
  }
  if (std::ranges::all_of(stores, [](const auto& entry) { return entry.second.steps().empty(); })) {
    throw InputError(arguments.run +
                     " has no saved tensors: no included collection matched one at a step that was due; "
                     "`include_collections: [all]` shows every name");
  }
  if (arguments.name.empty()) {
    list_tensors(stores, arguments.json);
  } else {
    show_tensor(stores, arguments.name, arguments.json);
  }
}

}  // namespace adanet::cli
