#include "estimator/spec/spec_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "adanet/registry/scalars.h"
#include "adanet/text/text.h"
#include "estimator/spec/yaml.h"
#include "estimator/spec/yaml_file.h"

namespace adanet {

namespace fs = std::filesystem;

Setting read_spec_file(const fs::path& path) {
  Setting spec = read_yaml_file(path);
  if (!spec.is_map() && !spec.is_null()) {
    throw InputError(path.string() + " is not a spec, which has keys such as `data:`; a table goes after --train");
  }
  rebase_paths(spec, path.parent_path());
  return spec;
}

void set_key(Setting& spec, std::string_view dotted_key, Setting value) {
  if (std::cmp_greater_equal(std::ranges::count(dotted_key, '.'), deepest_nesting)) {
    throw InputError(
        fmt::format("{}: the key {} has over {} parts", value.origin(), in_quotes(dotted_key), deepest_nesting));
  }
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

void assign_key(Setting& spec, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0)
    throw InputError("--set takes KEY=VALUE, not " + in_quotes(assignment));
  const std::string key = assignment.substr(0, equals);
  const std::string value = assignment.substr(equals + 1);
  // As YAML these are broken or mean nothing, but they are usual for missing values.
  const bool is_symbol =
      !value.empty() && (value[0] == '#' || value.find_first_not_of("?*-,.!&|>%@:") == std::string::npos);
  const bool is_literal = is_symbol || (is_null_word(value) && !unsets(key, value));
  Setting parsed = is_literal ? Setting(value) : parse_yaml(value, "--set", false);
  if (is_literal) parsed.set_origin("--set");
  set_key(spec, key, std::move(parsed));
}

std::string spec_to_yaml(const Spec& spec) {
  Setting values = to_setting(spec);
  rebase_paths(values, fs::current_path());
  // A bare name was the loader's to find, whatever the working folder holds.
  Setting::List plugins;
  for (const fs::path library : spec.plugins)
    plugins.emplace_back((library.has_parent_path() ? fs::absolute(library) : library).string());
  values.entry("plugins") = std::move(plugins);
  return to_yaml(values);
}

}  // namespace adanet
