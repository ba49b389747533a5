#pragma once

#include "subnetworks/generator.h"

namespace adanet {

/// Tries a portfolio of trees and networks, then variations of those that the ensemble leans on, and gives the last
/// of the time to longer runs of the best. docs/auto.md has the reasons.
class Auto final : public Generator {
 public:
  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override;
  std::vector<std::string> advice(const Problem& problem) const override;
};

}  // namespace adanet
