#include "adanet/optimizers/schedule.h"

#include <cmath>
#include <numbers>

#include "adanet/options/declare.h"

namespace adanet {

double Schedule::factor(double progress) const {
  if (progress < warmup) return std::lerp(final_factor, 1.0, progress / warmup);
  const double t = (progress - warmup) / (1 - warmup);
  constexpr double pi = std::numbers::pi;
  switch (curve) {
    case Curve::constant: return 1;
    case Curve::linear: return std::lerp(1.0, final_factor, t);
    case Curve::cosine: return std::lerp(1.0, final_factor, (1 - std::cos(pi * t)) / 2);
    case Curve::exponential: return std::pow(final_factor, t);
    case Curve::cycles: return std::lerp(final_factor, 1.0, (1 - std::cos(2 * pi * std::log2(1 + 15 * t))) / 2);
  }
  return 1;
}

void Schedule::declare(OptionList& options) {
  options.add("type", curve,
              "How the rate falls. `cycles` rises and falls four times, each twice as slowly as the last.");
  options.add("warmup", warmup, "The share of training over which the rate first rises.").at_least(0).below(1);
  options.add("final_factor", final_factor, "The lowest rate, as a share of the learning rate.").above(0).at_most(1);
}

}  // namespace adanet
