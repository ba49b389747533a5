#include "estimator/spec/yaml_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/data/files/text_source.h"
#include "adanet/registry/scalars.h"
#include "estimator/spec/memory_table_name.h"
#include "estimator/spec/yaml.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

// Unlike an assignment, it keeps the place where the user wrote the value.
void replace(Setting& setting, Setting value) {
  value.set_origin(setting.origin());
  setting = std::move(value);
}

void rebase(Setting& path, const fs::path& folder) {
  if (is_memory_table(path.text())) return;
  replace(path, is_null_word(path) ? Setting() : (folder / path.text()).string());
}

void for_each_item(Setting& list, void (*visit)(Setting&, const fs::path&), const fs::path& folder) {
  Setting::List items = list.items();
  for (Setting& item : items) visit(item, folder);
  replace(list, std::move(items));
}

void rebase_tables(Setting& tables, const fs::path& folder) {
  if (tables.is_list()) for_each_item(tables, rebase_tables, folder);
  if (tables.is_text()) rebase(tables, folder);
}

// In any type's options, a plugin's too, `file` is a path.
void rebase_files(Setting& setting, const fs::path& folder) {
  if (setting.is_list()) for_each_item(setting, rebase_files, folder);
  if (!setting.is_map()) return;
  for (const auto& [key, value] : setting.entries()) {
    (key == "file" && value.is_text() ? rebase : rebase_files)(setting.entry(key), folder);
  }
}

// A bare name that is not in the folder is left for the system's loader to find.
void rebase_plugins(Setting& plugins, const fs::path& folder) {
  if (plugins.is_list()) for_each_item(plugins, rebase_plugins, folder);
  if (!plugins.is_text()) return;
  std::error_code ignored;
  if (fs::path(plugins.text()).has_parent_path() || fs::exists(folder / plugins.text(), ignored))
    rebase(plugins, folder.empty() ? "." : folder);
}

// In UTF-8, with each line ending in a line feed.
std::string read_spec_text(const fs::path& path) {
  constexpr std::size_t largest = 1U << 20U;
  std::string saved;
  if (TextSource(ByteSource(path), "UTF-8", "save a spec as UTF-8").read(largest + 1, 1, saved))
    throw InputError(path.string() + " is over 1 MB, too large for a spec; a table goes after --train");
  std::string text;
  for (std::size_t start = 0, number = 1; start < saved.size(); ++number) {
    const std::size_t end = std::min(saved.find_first_of("\r\n", start), saved.size());
    const std::string line = saved.substr(start, end - start);
    const std::string place = fmt::format("{}:{}", path.string(), number);
    if (line.find('\0') != std::string::npos)
      throw InputError(place + ": this is not text in UTF-8, so it is not a spec");
    text += line + '\n';
    start = end + (saved.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return text;
}

}  // namespace

void rebase_paths(Setting& spec, const fs::path& folder) {
  for (const auto& [section, key] : keys_of_tables) {
    if (!spec[section][key].is_null()) rebase_tables(spec.entry(section).entry(key), folder);
  }
  for (const char* key : {"generator", "hooks"}) {
    if (!spec[key].is_null()) rebase_files(spec.entry(key), folder);
  }
  if (!spec["plugins"].is_null()) rebase_plugins(spec.entry("plugins"), folder);
}

Setting read_yaml_file(const fs::path& path) { return parse_yaml(read_spec_text(path), path.string()); }

}  // namespace adanet
