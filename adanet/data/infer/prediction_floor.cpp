#include "adanet/data/infer/prediction_floor.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace adanet {

std::optional<double> prediction_floor(const Target& target, double least) {
  using FloatLimits = std::numeric_limits<float>;
  const double deviation = target.scale * target.magnitude;
  if (least < 0 || least > 50 * deviation) return std::nullopt;
  if (least > 0) least = std::max(least, FloatLimits::min() * target.magnitude);
  // New labels may be lower than any so far. This close to 0, the floor costs them next to nothing.
  const double floor = target.label_of(std::min(least, deviation / 10));
  // Rounded upwards, so that float32 cannot take it to 0.
  const auto stored = static_cast<float>(floor);
  return stored >= floor ? stored : std::nextafter(stored, FloatLimits::infinity());
}

}  // namespace adanet
