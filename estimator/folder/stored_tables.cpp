#include "estimator/folder/stored_tables.h"

#include "adanet/data/files/table_files.h"
#include "adanet/registry/resolve.h"
#include "estimator/folder/run_files.h"
#include "estimator/spec/memory_table_name.h"
#include "estimator/spec/spec_file.h"

namespace adanet {
namespace {

struct TableKeys {
  DataSpec data;

  void declare(OptionList& options) { options.add("data", data, "The tables."); }
};

}  // namespace

Setting stored_spec(const std::filesystem::path& model) {
  std::error_code absent;
  const std::filesystem::path spec = model / run_files::spec;
  return std::filesystem::exists(spec, absent) ? read_spec_file(spec) : Setting();
}

// A spec alone may be the user's own, beside a model that came from elsewhere.
std::optional<std::filesystem::path> run_folder_of(const std::filesystem::path& model) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(model / run_files::spec, absent)) return model;
  const std::filesystem::path folder = model.parent_path();
  const auto has = [&](const char* name) { return std::filesystem::is_regular_file(folder / name, absent); };
  return has(run_files::spec) && has(run_files::lineage) ? std::optional(folder) : std::nullopt;
}

DataSpec resolve_data(const Setting& keys) { return resolve<TableKeys>(Setting::Map{{"data", keys}}, Registry()).data; }

bool can_be_read_again(const Setting& table) {
  const std::string name = table_named(table);
  return !is_memory_table(name) && is_on_disk(name);
}

}  // namespace adanet
