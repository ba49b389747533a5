#pragma once

#include <string>

#include "adanet/options/setting.h"

namespace adanet {

inline constexpr std::size_t deepest_nesting = 32;

/// Every scalar comes back as text, for its declaration to interpret. Values remember "<source>:<line>", or just the
/// source without `with_lines`. Throws an InputError for broken YAML, a repeated key, or an absurd size or depth.
Setting parse_yaml(const std::string& text, const std::string& source, bool with_lines = true);

std::string to_yaml(const Setting& setting);

}  // namespace adanet
