#pragma once

#include "adanet/graph/work.h"

namespace adanet {

/// How many times as long a machine takes as the reference machine does. The default is that machine.
struct Pace {
  double in_vectors = 1;
  double one_by_one = 1;
  double in_sweeps = 1;

  /// It is measured once, in about 10 ms, and so may differ a little between processes.
  static Pace of_this_machine();

  /// Apart from waiting for memory.
  double microseconds(const Work& work) const {
    return (in_vectors * work.in_vectors + one_by_one * work.one_by_one + in_sweeps * work.in_sweeps) / 1000;
  }
};

}  // namespace adanet
