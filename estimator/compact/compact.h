#pragma once

#include <algorithm>
#include <optional>

#include "adanet/base/clock.h"
#include "adanet/data/file_format.h"
#include "adanet/graph/timing/estimate.h"
#include "adanet/model/model.h"

namespace adanet {

/// The most time that a model may take, as estimated.
struct SpeedLimit {
  double microseconds = 0;
  double Microseconds::* time = &Microseconds::alone;

  /// It leaves a margin, by which another process's estimate may differ.
  double share_taken(const Model& model, Pace pace) const;
  bool allows(const Model& model, Pace pace) const { return share_taken(model, pace) <= 1; }
};

struct CompactOptions {
  double seconds = 10;
  /// If not, the work is what one thread of the reference machine does in that time, and the result is repeatable.
  bool is_timed = true;
  std::optional<SpeedLimit> limit;
  /// Whether only the limit matters, and not how small the model is. It may then be part of the ensemble itself.
  bool uses_whole_limit = false;
  std::uint64_t seed = 0;
  /// Compacting throws Interrupted once this is interrupted. Its moment does not count.
  Deadline interruptible;
};

/// What a time limit leaves for compacting once `spent` has gone on reading, and some is kept for saving. Too little
/// would only make a poor model, so the limit then gives way.
inline double seconds_to_compact(double limit, double spent) { return std::max(0.96 * limit - spent, 0.2 * limit); }

/// Where a compact model's description has its ensemble's `members`, `scored_on` and `metrics`.
inline constexpr const char* compacted_from = "compacted_from";

struct Table;

/// The table's rows, encoded. It warns of their cells unless they are those that the ensemble trained on.
Matrix rows_to_teach(const Model& ensemble, const Table& table, Notices& notices);

/// A small, fast model that predicts nearly as `ensemble` does. It learns from `rows`, which the schema has encoded and
/// of which there is at least one, on all idle threads. It has no members if nothing else is within the limit.
Model compact(const Model& ensemble, ConstView rows, const CompactOptions& options);

/// Throws an InputError in place of that last resort, unless the ensemble has no members either. It gives notice if the
/// result is the ensemble itself.
Model compact_or_refuse(const Model& ensemble, ConstView rows, const CompactOptions& options, Notices& notices);

}  // namespace adanet
