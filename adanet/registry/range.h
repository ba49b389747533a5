#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "adanet/base/setting.h"

namespace adanet {

/// What a search space has in place of an option's value, such as `{log_uniform: [0.001, 0.1]}`.
struct Range {
  enum class Kind : std::uint8_t { choice, uniform, log_uniform, integer };

  Kind kind = Kind::choice;
  /// The alternatives, or the two bounds. Once resolved, the bounds are integers if the values must be.
  const Setting* values = nullptr;
};

constexpr std::array<const char*, 4> names_of(Range::Kind /*any*/) {
  return {"choice", "uniform", "log_uniform", "integer"};
}

/// Set for a map whose only key names a kind of range. It points into the setting.
std::optional<Range> as_range(const Setting& setting);
/// At any depth.
bool has_range(const Setting& setting);
Setting make_range(Range::Kind kind, Setting::List values);

}  // namespace adanet
