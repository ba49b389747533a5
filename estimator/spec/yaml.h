#pragma once

#include <string>
#include <string_view>

#include "adanet/base/setting.h"

namespace adanet {

inline constexpr std::size_t deepest_nesting = 32;

/// Every scalar comes back as text, for its declaration to interpret, unless it is empty or `unsets` its key. Values
/// remember "<source>:<line>", or just the source without `with_lines`. Throws an InputError for broken YAML, a
/// repeated key, or an absurd size or depth.
Setting parse_yaml(const std::string& text, const std::string& source, bool with_lines = true);

/// Whether a word without quotes leaves a key, which may be dotted, without a value. `null` and `~` do, but not for
/// the keys that say what is written in a table.
bool unsets(std::string_view key, std::string_view word);

/// Reads back as the same values in YAML 1.1 and 1.2.
std::string to_yaml(const Setting& setting);

}  // namespace adanet
