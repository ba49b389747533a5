#pragma once

#include <memory>
#include <string>

#include "subnetworks/frozen.h"

namespace adanet::testing {

inline Member member(const std::string& name, Matrix outputs = {}, double complexity = 0) {
  return std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{
      .name = "t0_" + name, .builder_name = name, .complexity = complexity, .outputs = std::move(outputs)});
}

}  // namespace adanet::testing
