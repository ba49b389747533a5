#pragma once

#include "estimator/cluster/cluster.h"

namespace adanet {

/// Initialises MPI. Only a build with MPI defines it.
std::unique_ptr<Cluster> join_mpi_cluster();

}  // namespace adanet
