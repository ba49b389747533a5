#include "estimator/batch/batch_inputs.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/data/files/table_files.h"
#include "adanet/model/model_file.h"
#include "estimator/spec/spec_file.h"

namespace adanet {
namespace {

void add_file_options(const Setting& options, std::vector<std::string>& paths) {
  if (options.is_list()) {
    for (const Setting& item : options.items()) add_file_options(item, paths);
  }
  if (!options.is_map()) return;
  for (const auto& [key, value] : options.entries()) {
    if (key == "file" && value.is_text()) paths.push_back(value.text());
    add_file_options(value, paths);
  }
}

std::vector<std::string> inputs_of(const Spec& spec) {
  std::vector<std::string> paths{spec.data.train};
  for (const auto& path : {spec.data.train_labels, spec.data.test, spec.data.test_labels, spec.data.split,
                           spec.validation.file, spec.validation.labels}) {
    if (path) paths.push_back(*path);
  }
  add_file_options(spec.generator.setting, paths);
  return paths;
}

// A run's folder stands for its model.
std::uint64_t hash_of_input(const std::filesystem::path& path) {
  std::error_code absent;
  return hash_of_table(std::filesystem::is_directory(path, absent) ? path / model_file_name : path).value_or(0);
}

}  // namespace

BatchInputs::BatchInputs(std::span<const BatchRun> runs) {
  for (const BatchRun& run : runs) {
    for (const std::string& path : inputs_of(run.spec)) {
      if (!hashes_.contains(path)) hashes_[path] = hash_of_input(path);
    }
  }
}

std::string BatchInputs::spec_with_hashes(const Spec& spec) const {
  std::string text = "# tables:";
  for (const std::string& path : inputs_of(spec)) text += fmt::format(" {:016x}", hashes_.at(path));
  return text + "\n" + spec_to_yaml(spec);
}

void BatchInputs::require_unchanged(const Spec& spec) const {
  for (const std::string& path : inputs_of(spec)) {
    if (hash_of_input(path) != hashes_.at(path)) throw InputError(path + " has changed since the batch began");
  }
}

}  // namespace adanet
