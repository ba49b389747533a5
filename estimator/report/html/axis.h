#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

namespace adanet::reporting {

/// The span of some values. Those that are not finite are passed over.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value);
  void include(std::span<const double> values);
  bool is_empty() const { return low > high; }
};

/// A scale that covers an extent and ends on round numbers.
class Axis {
 public:
  struct Tick {
    double value = 0;
    std::string label;
  };

  /// With about `steps` steps, of at least `finest`.
  Axis(Extent extent, double steps, double finest = 0);

  /// 0 at the low end and 1 at the high one.
  double share(double value) const { return (value - low_) / (high_ - low_); }
  std::vector<Tick> ticks() const;

 private:
  std::string label(double value) const;

  double low_;
  double high_;
  double step_;
};

}  // namespace adanet::reporting
