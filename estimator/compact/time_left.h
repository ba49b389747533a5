#pragma once

#include <algorithm>
#include <cmath>

#include "adanet/base/clock.h"
#include "adanet/base/parallel.h"
#include "adanet/graph/timing/pace.h"

namespace adanet::compaction {

/// The time that compacting has. Unless it is timed, those are seconds of one thread of the reference machine, and no
/// clock is read, so that the result is repeatable.
class TimeLeft {
 public:
  TimeLeft(double seconds, bool is_timed, Deadline interruptible)
      : total_(seconds), is_timed_(is_timed), interruption_(interruptible.earlier_by(-HUGE_VAL)) {}

  bool is_timed() const { return is_timed_; }
  Pace pace() const { return is_timed_ ? Pace::of_this_machine() : Pace(); }
  /// The threads to plan with.
  std::size_t threads() const { return is_timed_ ? thread_count() : 1; }
  /// It never passes, but it can be interrupted.
  const Deadline& interruption() const { return interruption_; }

  double seconds() const { return std::max(0.0, total_ - (is_timed_ ? watch_.seconds() : taken_)); }
  /// The seconds for a task that may have this share of the total.
  double take(double share) {
    const double granted = std::min(share * total_, seconds());
    taken_ += granted;
    return granted;
  }
  /// The same for all that is left but this share.
  double take_all_but(double share) { return take(std::max(0.0, seconds() / total_ - share)); }

 private:
  double total_;
  bool is_timed_;
  Deadline interruption_;
  Stopwatch watch_;
  double taken_ = 0;
};

}  // namespace adanet::compaction
