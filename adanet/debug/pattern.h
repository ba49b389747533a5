#pragma once

#include <functional>
#include <string>

namespace adanet::debug {

using Pattern = std::function<bool(const std::string& name)>;

/// An unanchored search for an ECMAScript regular expression. Throws an InputError if it is malformed.
Pattern compile_pattern(const std::string& expression);

}  // namespace adanet::debug
