#include "subnetworks/spaces/parzen.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace adanet {

ParzenDensity::ParzenDensity(std::vector<Point> centres) : centres_(std::move(centres)) {
  if (centres_.empty()) return;
  // Scott's rule, for points that spread over most of each range.
  constexpr double spread = 0.2;
  const auto ranges = static_cast<double>(std::ranges::max(centres_, {}, &Point::size).size());
  width_ = spread * std::pow(static_cast<double>(centres_.size()), -1 / (ranges + 4));
}

// The density of `Coordinate::moved`, where that of an even draw is 1.
double ParzenDensity::kernel(const Coordinate& centre, const Coordinate& place) const {
  if (centre.choices > 0) {
    return width_ + (centre.choice() == place.choice() ? (1 - width_) * static_cast<double>(centre.choices) : 0);
  }
  double density = 0;
  for (const double image : {centre.position, -centre.position, 2 - centre.position}) {
    density += std::exp(-0.5 * std::pow((place.position - image) / width_, 2));
  }
  return density / (width_ * std::sqrt(2 * std::numbers::pi));
}

double ParzenDensity::at(const Point& point) const {
  double total = 1;
  for (const Point& centre : centres_) {
    double density = 1;
    for (const auto& [path, place] : point) {
      if (const auto found = centre.find(path); found != centre.end()) density *= kernel(found->second, place);
    }
    total += density;
  }
  return total / static_cast<double>(centres_.size() + 1);
}

Chooser ParzenDensity::draw(Random& random) const {
  const std::size_t index = random.below(centres_.size() + 1);
  return [this, index, &random](const std::string& path, std::size_t /*choices*/) {
    if (index == centres_.size() || !centres_[index].contains(path)) return random.uniform();
    return centres_[index].at(path).moved(width_, random).position;
  };
}

}  // namespace adanet
