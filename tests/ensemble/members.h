#pragma once

#include <memory>
#include <string>

#include "subnetworks/frozen.h"

namespace adanet::testing {

inline Member member(const std::string& name, Matrix outputs = {}, double complexity = 0) {
  return std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{
      .name = "t0_" + name, .builder_name = name, .complexity = complexity, .outputs = std::move(outputs)});
}

inline std::vector<double> strengths(const Mixture& mixture) {
  std::vector<double> values;
  for (const Weight& weight : mixture.weights) values.push_back(weight.strength());
  return values;
}

}  // namespace adanet::testing
