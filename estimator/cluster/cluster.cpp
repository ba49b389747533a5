#include "estimator/cluster/cluster.h"

#include <algorithm>
#include <cstdlib>
#include "adanet/base/error.h"
#include "adanet/machine/cgroups.h"
#include "adanet/machine/machine.h"
#include "estimator/cluster/mpi_cluster.h"

namespace adanet {
namespace {

// Open MPI's launcher sets the first, and MPICH's and Slurm's PMI-2 the second. Under Slurm's PMIx it takes two.
bool is_one_of_several() {
  const char* count = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (count == nullptr) count = std::getenv("PMI_SIZE");
  if (count == nullptr && std::getenv("PMIX_RANK") != nullptr) count = std::getenv("SLURM_STEP_NUM_TASKS");
  return count != nullptr && std::string_view(count) != "1";
}

}  // namespace

std::unique_ptr<Cluster> Cluster::join() {
  if (!is_one_of_several()) return nullptr;
#ifdef ADANET_HAS_MPI
  return join_mpi_cluster();
#else
  throw InputError("this adanet was built without MPI, so it cannot share work between ranks; start one process");
#endif
}

std::size_t Cluster::threads_for_rank() const {
  constexpr double rounding_error = 1e-6;  // three thirds must make a core
  double cores = bound_cores();
  if (const auto quota = read_quotas().cores) cores = std::min(cores, *quota / static_cast<double>(ranks_on_machine()));
  return std::clamp<std::size_t>(static_cast<std::size_t>(cores + rounding_error), 1, available_cores());
}

bool is_from_mpi_launcher(std::string_view variable) {
  return variable.starts_with("OMPI_") || variable.starts_with("PMI_") || variable.starts_with("PMIX_");
}

}  // namespace adanet
