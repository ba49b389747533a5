#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace adanet {

struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
};

/// Finds a string_view without copying it.
template <class T>
using TextMap = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

}  // namespace adanet
