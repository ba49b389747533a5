#pragma once

#include "adanet/base/clock.h"

namespace adanet {

/// The time that a run has taken, over all the processes that have worked on it.
struct RunClock {
  Stopwatch this_process;
  double earlier_seconds = 0;

  double seconds() const { return earlier_seconds + this_process.seconds(); }
};

}  // namespace adanet
