#include "adanet/debug/store.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "adanet/base/error.h"
#include "adanet/base/files.h"
#include "adanet/base/text.h"
#include "adanet/events/encoding.h"
#include "adanet/events/run.h"
#include "adanet/options/declare.h"
#include "adanet/options/json.h"

namespace adanet::debug {
namespace {

namespace fs = std::filesystem;

constexpr const char* plugin = "adanet_debug";
constexpr const char* collections_file = "collections.json";
constexpr std::int64_t format_version = 1;

std::string fold_file(std::size_t fold) { return fmt::format("fold_{}.tfevents", fold); }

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
    if (tensor == nullptr || tensor->plugin != plugin) continue;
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

fs::path TensorStore::step_folder(std::int64_t step) const { return folder_ / "events" / fmt::format("{:012}", step); }

std::vector<std::int64_t> TensorStore::steps() const {
  std::vector<std::int64_t> steps;
  for (const fs::path& entry : events::sorted_entries(folder_ / "events")) {
    const auto step = number_in(entry.filename().string());
    std::error_code ignored;
    if (step && !fs::is_empty(entry, ignored)) steps.push_back(*step);
  }
  return steps;
}

std::vector<SavedTensor> TensorStore::read(std::int64_t step) const {
  std::vector<SavedTensor> tensors;
  for (const fs::path& file : events::sorted_entries(step_folder(step))) {
    const auto fold = number_in(file.filename().string(), "fold_", ".tfevents");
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
    if (stored["format_version"].integer() != format_version) throw InputError("its format is of another version");
    for (const auto& [name, collection] : stored["collections"].entries()) {
      const auto names = Field<std::vector<std::string>>::read(collection["names"]);
      collections[name] = {Field<std::vector<std::string>>::read(collection["patterns"]), {names.begin(), names.end()}};
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", file.string(), error.what()));
  }
  return collections;
}

void TensorStore::add(std::vector<SavedTensor> tensors) const {
  if (tensors.empty()) return;
  const fs::path file = step_folder(tensors.front().step) / fold_file(tensors.front().fold);
  std::string contents = fs::exists(file) ? read_file(file) : events::file_header();
  for (SavedTensor& tensor : tensors) {
    const std::string note = fmt::format("{} {}", name_of(tensor.mode), tensor.mode_step);
    events::append_event(
        {tensor.step, tensor.name, events::Tensor{tensor.dimensions, std::move(tensor.values), plugin, note}},
        contents);
  }
  fs::create_directories(file.parent_path());
  write_file(file, contents);
}

void TensorStore::forget(std::size_t fold, std::int64_t first_step) const {
  for (const std::int64_t step : steps()) {
    if (step >= first_step) fs::remove(step_folder(step) / fold_file(fold));
  }
}

void TensorStore::add(SavedCollections more) const {
  SavedCollections all = collections();
  for (auto& [name, collection] : more) {
    all[name].patterns = collection.patterns;
    all[name].names.merge(collection.names);
  }
  Setting::Map listed;
  for (const auto& [name, collection] : all) {
    const auto& [patterns, names] = collection;
    listed.emplace_back(name, Setting::Map{{"patterns", Setting::List(patterns.begin(), patterns.end())},
                                           {"names", Setting::List(names.begin(), names.end())}});
  }
  fs::create_directories(folder_);
  write_file(folder_ / collections_file,
             to_json(Setting::Map{{"format_version", format_version}, {"collections", std::move(listed)}}));
}

}  // namespace adanet::debug
