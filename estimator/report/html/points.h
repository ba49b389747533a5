#pragma once

#include <vector>

namespace adanet::reporting {

struct Points {
  std::vector<double> x;
  std::vector<double> y;

  std::size_t size() const { return x.size(); }

  void add(double across, double up) {
    x.push_back(across);
    y.push_back(up);
  }

  /// At most `most` of them, evenly spread, with the first and the last.
  Points thinned(std::size_t most) const {
    if (size() <= most) return *this;
    Points kept;
    for (std::size_t i = 0; i < most; ++i) {
      const std::size_t index = i * (size() - 1) / (most - 1);
      kept.add(x[index], y[index]);
    }
    return kept;
  }
};

}  // namespace adanet::reporting
