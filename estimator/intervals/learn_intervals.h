#pragma once

#include "adanet/base/clock.h"
#include "adanet/model/model.h"
#include "subnetworks/problem.h"

namespace adanet::conformal {

/// How many held-out rows intervals are learned from.
struct Workload {
  /// What one thread of the reference machine gets through in about that time. However short, it allows for intervals.
  static Workload within(double seconds, const Problem& problem);

  /// Their errors give the quantiles.
  std::size_t rows = 0;
  /// The most that a spread model trains on. With 0 there is none.
  std::size_t rows_for_spreads = 0;
  double seconds = 0;
};

/// Gives the model intervals, and lists their coverage under `intervals` in its description. `logits` are its
/// ensemble's for the validated rows. If the deadline passes, it does without a spread model.
void learn_intervals(Model& model, const Problem& problem, ConstView logits, const Workload& workload,
                     Deadline deadline);

}  // namespace adanet::conformal
