#pragma once

#include "adanet/registry/registry.h"
#include "subnetworks/auto/families.h"

namespace adanet {

struct AutoOptions {
  std::optional<std::vector<std::string>> families;
  std::vector<Choice<Builder>> candidates;
  std::optional<bool> derive_features;

  void declare(OptionList& options);
  Problems check() const;
};

/// Tries a portfolio of learners, then variations of those that the ensemble leans on, and gives the last
/// of the time to longer runs of the best. docs/auto.md has the reasons.
class Auto final : public Generator {
 public:
  explicit Auto(automatic::Families families = automatic::built_in_families()) : families_(std::move(families)) {}
  Auto(const AutoOptions& options, const Registry& registry);

  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override;
  std::vector<std::string> advice(const Problem& problem) const override;
  GeneratorDefaults defaults() const override;

 private:
  std::vector<std::shared_ptr<const automatic::Family>> users_families_;
  automatic::Families families_;
  bool may_derive_ = true;
};

}  // namespace adanet
