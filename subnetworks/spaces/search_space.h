#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "adanet/base/random.h"
#include "adanet/base/setting.h"

namespace adanet {

/// A place along one range: which of its choices, or how far from its low end to its high one on its own scale.
struct Coordinate {
  /// 0 for a range of numbers.
  std::size_t choices = 0;
  /// From 0 to 1. Each choice has an equal part of that, and stands at its middle.
  double position = 0.5;

  std::size_t choice() const;
  /// Somewhere close by. A choice changes about as often as `reach` says.
  Coordinate moved(double reach, Random& random) const;
};

/// By the path of each range. Those inside a choice that was not taken are absent.
using Point = std::map<std::string, Coordinate>;

/// Says where along a range to stand, given its path and its number of choices.
using Chooser = std::function<double(const std::string& path, std::size_t choices)>;

/// The options with a value in place of each range. `space` must have passed `resolve`.
Setting fill_ranges(const Setting& space, const Chooser& choose);
/// Where these options lie in the space, if they do. Keys that the space lacks are passed over.
std::optional<Point> locate(const Setting& space, const Setting& options);

}  // namespace adanet
