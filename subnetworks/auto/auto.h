#pragma once

#include "subnetworks/auto/families.h"

namespace adanet {

/// Tries a portfolio of trees and networks, then variations of those that the ensemble leans on, and gives the last
/// of the time to longer runs of the best. docs/auto.md has the reasons.
class Auto final : public Generator {
 public:
  explicit Auto(automatic::Families families = automatic::built_in_families()) : families_(std::move(families)) {}

  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override;
  std::vector<std::string> advice(const Problem& problem) const override;
  GeneratorDefaults defaults() const override;

 private:
  automatic::Families families_;
};

}  // namespace adanet
