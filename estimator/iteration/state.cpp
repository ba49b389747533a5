#include "estimator/iteration/state.h"

#include <algorithm>
#include <stdexcept>

namespace adanet {

const Report& SearchState::report_of(const FrozenSubnetwork& subnetwork) const {
  for (const Report& report : std::ranges::equal_range(reports, subnetwork.iteration, {}, &Report::iteration_number)) {
    if (report.name == subnetwork.builder_name) return report;
  }
  throw std::logic_error("there is no report of " + subnetwork.name);
}

}  // namespace adanet
