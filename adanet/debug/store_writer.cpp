#include "adanet/debug/store_writer.h"

#include <fmt/format.h>

#include "adanet/debug/store_layout.h"
#include "adanet/events/encoding.h"
#include "adanet/options/declare.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"

namespace adanet::debug {
namespace {

namespace fs = std::filesystem;

fs::path fold_file(const fs::path& store, std::int64_t step, std::size_t fold) {
  return step_folder(store, step) / fmt::format("{}{}{}", fold_file_prefix, fold, fold_file_suffix);
}

}  // namespace

void add_tensors(const fs::path& store, std::vector<SavedTensor> tensors) {
  if (tensors.empty()) return;
  const fs::path file = fold_file(store, tensors.front().step, tensors.front().fold);
  std::string contents = fs::exists(file) ? read_file(file) : events::file_header();
  for (SavedTensor& tensor : tensors) {
    const std::string note = fmt::format("{} {}", name_of(tensor.mode), tensor.mode_step);
    events::append_event(
        {tensor.step, tensor.name, events::Tensor{tensor.dimensions, std::move(tensor.values), tensor_plugin, note}},
        contents);
  }
  make_folder(file.parent_path());
  write_file(file, contents);
}

void forget_tensors(const fs::path& store, std::size_t fold, std::int64_t first_step) {
  for (const std::int64_t step : TensorStore(store).steps()) {
    if (step >= first_step) fs::remove(fold_file(store, step, fold));
  }
}

void add_collections(const fs::path& store, SavedCollections more) {
  SavedCollections all = TensorStore(store).collections();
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
  make_folder(store);
  write_file(store / collections_file,
             to_json(Setting::Map{{"format_version", collections_format_version}, {"collections", std::move(listed)}}));
}

}  // namespace adanet::debug
