#pragma once

// What a spec has in place of a path, for a table that is in memory: `<memory>`, or `<memory 0123456789abcdef>` with a
// hash of its contents.

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace adanet {

inline std::string memory_table_name(std::optional<std::uint64_t> hash = {}) {
  return hash ? fmt::format("<memory {:016x}>", *hash) : "<memory>";
}

inline bool is_memory_table(std::string_view name) { return name.starts_with("<memory") && name.ends_with('>'); }

/// In hexadecimal. Empty if the name has none.
inline std::string_view hash_in_name(std::string_view name) {
  const std::size_t space = name.find(' ');
  return space == std::string_view::npos ? "" : name.substr(space + 1, name.size() - space - 2);
}

}  // namespace adanet
