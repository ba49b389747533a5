#include "adanet/registry/range.h"

#include <algorithm>

#include "adanet/options/declare.h"

namespace adanet {

std::optional<Range> as_range(const Setting& setting) {
  if (!setting.is_map() || setting.entries().size() != 1) return std::nullopt;
  const auto& [key, values] = setting.entries().front();
  if (std::ranges::count(names_of(Range::Kind()), key) == 0) return std::nullopt;
  return Range{Field<Range::Kind>::read(key), &values};
}

bool has_range(const Setting& setting) {
  if (setting.is_list()) return std::ranges::any_of(setting.items(), has_range);
  if (!setting.is_map()) return false;
  return as_range(setting) || std::ranges::any_of(setting.entries(), has_range, &Setting::Map::value_type::second);
}

Setting make_range(Range::Kind kind, Setting::List values) { return Setting::Map{{name_of(kind), std::move(values)}}; }

}  // namespace adanet
