#include "estimator/spec_file.h"

#include <fmt/format.h>

#include <charconv>

#include "adanet/base/files.h"
#include "adanet/base/text.h"
#include "estimator/yaml.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

void rebase_paths(Setting& spec, const fs::path& folder) {
  for (const auto& [section, key] : {std::pair("data", "train"), {"data", "test"}, {"validation", "file"}}) {
    if (!spec[section][key].is_text()) continue;
    Setting& path = spec.entry(section).entry(key);
    const std::string origin = path.origin();
    path = (folder / path.text()).string();
    path.set_origin(origin);
  }
}

}  // namespace

Setting read_spec_file(const fs::path& path) {
  constexpr std::uintmax_t largest = 1U << 20U;
  std::error_code unknown;
  if (const auto size = fs::file_size(path, unknown); !unknown && size > largest) {
    throw InputError(path.string() + " is over 1 MB, too large for a spec; a table goes after --train");
  }
  Setting spec = parse_yaml(read_file(path), path.string());
  if (!spec.is_map() && !spec.is_null()) {
    throw InputError(path.string() + " is not a spec, which has keys such as `data:`; a table goes after --train");
  }
  rebase_paths(spec, path.parent_path());
  return spec;
}

void set_key(Setting& spec, std::string_view dotted_key, Setting value) {
  const std::size_t dot = dotted_key.find('.');
  const std::string_view key = dotted_key.substr(0, dot);
  const auto set = [&](Setting& target) {
    if (dot == std::string_view::npos) {
      target = std::move(value);
      return;
    }
    if (target.is_null()) target.set_origin(value.origin());
    set_key(target, dotted_key.substr(dot + 1), std::move(value));
  };
  // A bare type, as in `generator: simple_dnn`, is short for a map.
  if (spec.is_text() && spec.text() != "none") spec = with_type(spec.text());
  if (!spec.is_list()) return set(spec.entry(key));

  Setting::List items = spec.items();
  std::size_t index = 0;
  const auto [stop, error] = std::from_chars(key.data(), key.data() + key.size(), index);
  if (error != std::errc() || stop != key.data() + key.size() || index >= items.size()) {
    throw InputError(fmt::format("{}: {} is not a position in a list of {}, which counts from 0", value.origin(),
                                 in_quotes(key), counted(items.size(), "item")));
  }
  set(items[index]);
  spec = std::move(items);
}

std::string spec_to_yaml(const Spec& spec) {
  Setting values = to_setting(spec);
  rebase_paths(values, fs::current_path());
  return to_yaml(values);
}

}  // namespace adanet
