#pragma once

// Each gives a row's loss, and its derivatives by the logit, from the logit and the outcome.

#include <algorithm>
#include <cmath>

namespace adanet::losses {

struct Point {
  float loss = 0;
  float slope = 0;
  float curvature = 0;
};

struct Squared {
  Point operator()(float logit, float outcome) const {
    const float error = logit - outcome;
    return {error * error, 2 * error, 2};
  }
};

/// Two straight lines. Their curvature is that of the parabola which touches them at this error, and it is capped so
/// that rows with next to no error do not hold every step back.
struct Pinball {
  float too_low;
  float too_high;

  Point operator()(float logit, float outcome) const {
    const float error = logit - outcome;
    const float slope = error > 0 ? too_high : (error < 0 ? -too_low : 0);
    return {slope * error, slope, (error > 0 ? too_high : too_low) / std::max(std::abs(error), 0.1F)};
  }
};

struct Huber {
  float delta;

  Point operator()(float logit, float outcome) const {
    const float error = logit - outcome;
    const float slope = std::clamp(error, -delta, delta);
    return {slope * (error - slope / 2), slope, delta / std::max(std::abs(error), delta)};
  }
};

struct PoissonDeviance {
  Point operator()(float logit, float outcome) const {
    // In double precision, because the terms nearly cancel for large counts.
    const double rate = std::exp(double{logit});
    const double surprise = outcome > 0 ? outcome * (std::log(double{outcome}) - logit) : 0;
    return {static_cast<float>(2 * (surprise + rate - outcome)), static_cast<float>(2 * (rate - outcome)),
            static_cast<float>(2 * rate)};
  }
};

/// |prediction / label − 1| over `unit`, for logits and outcomes that are logarithms over `unit`. Its curvature is
/// bounded as `Pinball`'s is, and does not fade for a prediction far too low, where Newton's step would have no end.
struct RelativeError {
  float unit;

  Point operator()(float logit, float outcome) const {
    constexpr float largest_exponent = 30;
    const float error = logit - outcome;
    const float ratio = std::exp(std::min(unit * error, largest_exponent));
    const float slope = error > 0 ? ratio : (error < 0 ? -ratio : 0);
    return {std::abs(ratio - 1) / unit, slope,
            std::max(ratio, 1.F) / std::clamp(std::abs(error), 0.1F, 1 / unit + 0.1F)};
  }
};

}  // namespace adanet::losses
