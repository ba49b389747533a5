#pragma once

#include "adanet/registry/registry.h"
#include "estimator/refit/parent_run.h"
#include "subnetworks/generator.h"

namespace adanet {

struct RefitOptions {
  std::string file;

  void declare(OptionList& options);
};

/// Proposes an earlier run's members again, and nothing else.
class Refit final : public Generator {
 public:
  /// A run's folder must open after its parent has gone, so a parent that cannot be read is only `check`'s to refuse.
  Refit(const RefitOptions& options, Registry registry);

  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override;
  std::vector<std::string> advice(const Problem& problem) const override;
  GeneratorDefaults defaults() const override;

 private:
  using Members = std::vector<ParentRun::Member>;

  const ParentRun& parent() const;
  /// The members to train in each iteration.
  std::vector<Members> rounds() const;
  std::shared_ptr<const Builder> builder_of(const ParentRun::Member& member, const GeneratorContext& context) const;
  Builders proposals_at(const Origin& origin, GeneratorContext context) const;

  std::filesystem::path folder_;
  Registry registry_;
  std::optional<ParentRun> parent_;
  std::string fault_;
};

}  // namespace adanet
