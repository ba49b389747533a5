#pragma once

#include <atomic>
#include "estimator/cluster/cluster.h"

namespace adanet {

/// What a rank other than 0 does in a search: it loads the plugins and the data that rank 0's spec names, and runs the
/// jobs that it is sent until rank 0 says goodbye. It writes only temporary files, and reports its faults to rank 0.
void serve_search(Cluster& cluster, const std::atomic<bool>* interrupt);

}  // namespace adanet
