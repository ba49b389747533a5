#include "subnetworks/auto/families/mutation.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/spaces/search_space.h"

namespace adanet::automatic {

void Mutation::scale(double& value, double factor, double low, double high) {
  if (!happens()) return;
  const double scaled = std::clamp(std::max(value, low) * random_.log_uniform(1 / factor, factor), low, high);
  const double precision = std::pow(10, 1 - std::floor(std::log10(scaled)));
  value = std::round(scaled * precision) / precision;  // two digits read better in reports
}

void Mutation::scale(int& value, double factor, int low, int high) {
  double real = value;
  scale(real, factor, low, high);
  value = static_cast<int>(std::lround(real));
}

double Mutation::position(std::optional<double> parents, std::size_t choices) {
  // A number moves by about a quarter of its range. A choice is drawn afresh.
  constexpr double reach = 0.25;
  if (!parents) return random_.uniform();
  return happens() ? Coordinate{choices, *parents}.moved(choices > 0 ? 1 : reach, random_).position : *parents;
}

}  // namespace adanet::automatic
