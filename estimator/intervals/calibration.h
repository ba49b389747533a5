#pragma once

#include "adanet/model/intervals.h"

namespace adanet::conformal {

/// A row's error in one target, with a spread that was not learned from it.
struct ScaledError {
  float prediction = 0;
  float error = 0;
  float spread = 1;
  float weight = 1;
  /// The caller's own number for the row.
  Row position = 0;
  float scaled = error / spread;
};

/// The highest level that rows of these weights support, to four decimals. It is 0 for under two rows.
double highest_level(std::span<const ScaledError> errors);

/// Puts them in the order that `calibrate` needs, and leaves out any that is not finite.
void sort_errors(std::vector<ScaledError>& errors);

struct Calibration {
  /// Above 0. Unset: the highest that the errors support.
  std::optional<double> top_level;
  /// Unset: the more rows there are, the more bands.
  std::optional<std::vector<float>> edges;
  /// As `HeldoutErrors` has it.
  double share_of_copies = 0;
};

/// The conformal quantiles of sorted errors, of which there is at least one.
ErrorTable calibrate(std::span<const ScaledError> errors, const Calibration& options = {});

}  // namespace adanet::conformal
