#include "estimator/report/html/axis.h"

#include <algorithm>
#include <cmath>

#include "estimator/report/html/markup.h"

namespace adanet::reporting {
namespace {

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= 0.999 * least) return factor * power;
  }
  return 10 * power;
}

}  // namespace

void Extent::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

void Extent::include(std::span<const double> values) {
  for (const double value : values) include(value);
}

Axis::Axis(Extent extent, double steps, double finest) {
  if (extent.is_empty()) extent = {0, 1};
  const double size = std::max(std::abs(extent.low), std::abs(extent.high));
  if (extent.high - extent.low <= 1e-12 * size) {
    extent = size == 0 ? Extent{0, 1} : Extent{extent.low - 0.05 * size, extent.high + 0.05 * size};
  }
  step_ = round_step(std::max((extent.high - extent.low) / steps, finest));
  low_ = step_ * std::floor(extent.low / step_ + 1e-6);
  high_ = std::max(low_ + step_, step_ * std::ceil(extent.high / step_ - 1e-6));
}

std::vector<Axis::Tick> Axis::ticks() const {
  std::vector<Tick> ticks;
  for (long i = 0; i <= std::lround((high_ - low_) / step_); ++i) {
    const double value = low_ + static_cast<double>(i) * step_;
    ticks.push_back({value, label(value)});
  }
  return ticks;
}

std::string Axis::label(double value) const {
  if (std::abs(value) < step_ / 2) return "0";
  if (step_ < 1e-5 || step_ >= 1e12) return fmt::format("{:.6g}", value);
  if (step_ >= 1e9) return grouped(value / 1e9) + "B";
  if (step_ >= 1e6) return grouped(value / 1e6) + "M";
  if (step_ >= 1e3) return grouped(value / 1e3) + "k";
  return fmt::format("{:.{}f}", value, std::max(0, static_cast<int>(std::ceil(-std::log10(step_) - 1e-6))));
}

}  // namespace adanet::reporting
