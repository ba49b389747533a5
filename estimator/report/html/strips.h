#pragma once

#include <span>
#include <vector>

#include "estimator/report/html/markup.h"

namespace adanet::reporting {

/// A few measurements of one thing.
struct Strip {
  std::string label;
  double mean = 0;
  double deviation = 0;
  std::vector<double> values;
};

/// Inline SVG with a row for each strip, on one scale.
Html draw(std::span<const Strip> strips, double width = 500);

}  // namespace adanet::reporting
