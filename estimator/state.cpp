#include "estimator/state.h"

#include <stdexcept>

namespace adanet {

const Report& SearchState::report_of(const FrozenSubnetwork& subnetwork) const {
  for (const Report& report : reports) {
    if (report.iteration_number == subnetwork.iteration && report.name == subnetwork.builder_name) return report;
  }
  throw std::logic_error("there is no report of " + subnetwork.name);
}

}  // namespace adanet
