#pragma once

#include <vector>

#include "subnetworks/spaces/search_space.h"

namespace adanet {

/// A density over a search space: a kernel round each of some points, and an even floor that weighs as much as one of
/// them. A kernel spans all the ranges at once, so options that are good only together are drawn together.
class ParzenDensity {
 public:
  explicit ParzenDensity(std::vector<Point> centres);

  double at(const Point& point) const;
  /// One draw. The chooser must not outlive the density or the stream.
  Chooser draw(Random& random) const;

 private:
  double kernel(const Coordinate& centre, const Coordinate& place) const;

  std::vector<Point> centres_;
  double width_ = 1;
};

}  // namespace adanet
