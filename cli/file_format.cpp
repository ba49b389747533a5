#include "cli/file_format.h"

#include <set>

#include "adanet/data/files/table_files.h"
#include "adanet/data/read/arrow_file.h"
#include "adanet/registry/resolve.h"
#include "estimator/folder/run_files.h"
#include "estimator/spec/spec_file.h"

namespace adanet::cli {
namespace {

/// The part of a spec that applies to any table.
struct Keys {
  FileFormat data;

  void declare(OptionList& options) { options.add("data", data, "How the table is written."); }
};

Setting keys_of_run(const std::filesystem::path& run, const std::filesystem::path& table) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(run / run_files::spec, ignored)) return {};
  const Setting spec = read_spec_file(run / run_files::spec);
  const std::string first = files_of(table).front();
  const auto is_table = [&](const Setting& files) {
    return std::ranges::any_of(files_of(table_named(files)), [&](const std::string& file) {
      return std::filesystem::equivalent(file, first, ignored);
    });
  };
  const Setting& data = spec["data"];
  if (!is_table(data["train"]) && !is_table(data["test"]) && !is_table(spec["validation"]["file"])) return {};
  Setting keys;
  for (const char* key : {"separator", "quotes", "encoding", "header", "skip_lines", "decimal", "date_order"}) {
    if (!data[key].is_null()) keys.entry("data").entry(key) = data[key];
  }
  return keys;
}

}  // namespace

FileFormat format_of(const std::filesystem::path& table, const std::filesystem::path& model,
                     std::span<const std::string> assignments) {
  Setting written = keys_of_run(model, table);
  for (const std::string& assignment : assignments) assign_key(written, assignment);
  return resolve<Keys>(written, Registry()).data;
}

bool promises_other_than_csv(const std::filesystem::path& output) {
  const std::set<std::string> binary{".bz2", ".gz", ".npy", ".xlsx", ".xz", ".zip", ".zst"};
  return binary.contains(output.extension()) || arrow_format_named(output);
}

}  // namespace adanet::cli
