#include "adanet/debug/store.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "adanet/base/error.h"
#include "adanet/debug/store_layout.h"
#include "adanet/events/run.h"
#include "adanet/options/declare.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"

namespace adanet::debug {
namespace {

namespace fs = std::filesystem;

/// The whole number between a prefix and a suffix, if that is all the text is.
std::optional<std::int64_t> number_in(std::string_view text, std::string_view prefix = "",
                                      std::string_view suffix = "") {
  if (!text.starts_with(prefix)) return std::nullopt;
  std::int64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data() + prefix.size(), end, number);
  return error == std::errc() && std::string_view(rest, end) == suffix ? std::optional(number) : std::nullopt;
}

// A tensor's note is its mode and mode step, as in "eval 3".
void read_fold(const fs::path& file, std::size_t fold, std::vector<SavedTensor>& tensors) {
  for (events::Event& event : events::read_events(file)) {
    auto* tensor = std::get_if<events::Tensor>(&event.value);
    if (tensor == nullptr || tensor->plugin != tensor_plugin) continue;
    const Mode mode = tensor->note.starts_with(name_of(Mode::eval)) ? Mode::eval : Mode::train;
    const auto mode_step = number_in(tensor->note, name_of(mode) + " ");
    if (!mode_step) throw InputError(fmt::format("{} is damaged: {} has no mode", file.string(), in_quotes(event.tag)));
    tensors.push_back({event.tag, event.step, fold, mode, *mode_step, tensor->dimensions, std::move(tensor->values)});
  }
}

}  // namespace

std::map<std::string, TensorStore> TensorStore::all_in(const fs::path& folder, const OnDamage& on_damage) {
  std::map<std::string, TensorStore> stores;
  for (const fs::path& entry : events::sorted_entries(folder)) {
    if (fs::is_directory(entry)) stores.try_emplace(entry.filename().string(), entry, on_damage);
  }
  return stores;
}

std::vector<std::int64_t> TensorStore::steps() const {
  std::vector<std::int64_t> steps;
  for (const fs::path& entry : events::sorted_entries(folder_ / steps_folder)) {
    const auto step = number_in(entry.filename().string());
    std::error_code ignored;
    if (step && !fs::is_empty(entry, ignored)) steps.push_back(*step);
  }
  return steps;
}

std::vector<SavedTensor> TensorStore::read(std::int64_t step) const {
  std::vector<SavedTensor> tensors;
  for (const fs::path& file : events::sorted_entries(step_folder(folder_, step))) {
    const auto fold = number_in(file.filename().string(), fold_file_prefix, fold_file_suffix);
    try {
      if (fold) read_fold(file, static_cast<std::size_t>(*fold), tensors);
    } catch (const InputError& error) {
      if (!on_damage_) throw;
      on_damage_(error.what());
    }
  }
  std::ranges::stable_sort(tensors, {}, &SavedTensor::fold);
  return tensors;
}

std::vector<SavedTensor> TensorStore::read(const std::string& name) const {
  std::vector<SavedTensor> found;
  for (const std::int64_t step : steps()) {
    for (SavedTensor& tensor : read(step)) {
      if (tensor.name == name) found.push_back(std::move(tensor));
    }
  }
  return found;
}

std::set<std::string> TensorStore::names() const {
  std::set<std::string> names;
  for (const std::int64_t step : steps()) {
    for (const SavedTensor& tensor : read(step)) names.insert(tensor.name);
  }
  return names;
}

SavedCollections TensorStore::collections() const {
  const fs::path file = folder_ / collections_file;
  if (!fs::exists(file)) return {};
  SavedCollections collections;
  try {
    const Setting stored = parse_json(read_file(file));
    if (stored["format_version"].integer() != collections_format_version) {
      throw InputError("its format is of another version");
    }
    for (const auto& [name, collection] : stored["collections"].entries()) {
      const auto names = Field<std::vector<std::string>>::read(collection["names"]);
      collections[name] = {Field<std::vector<std::string>>::read(collection["patterns"]), {names.begin(), names.end()}};
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", file.string(), error.what()));
  }
  return collections;
}

}  // namespace adanet::debug
