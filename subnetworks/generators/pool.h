#pragma once

#include "adanet/registry/registry.h"
#include "subnetworks/generator.h"

namespace adanet {

struct PoolOptions {
  std::vector<Choice<Builder>> candidates;

  void declare(OptionList& options);
  Problems check() const;
};

/// The same candidates in every iteration.
class Pool final : public Generator {
 public:
  explicit Pool(const Builders& builders);
  /// Different candidates of one type that are left unnamed become "dnn", "dnn2", "dnn3" and so on.
  Pool(const PoolOptions& options, const Registry& registry);

  Builders generate(const GeneratorContext& /*context*/) const override { return builders_; }
  void check(const Problem& problem) const override;

 private:
  Builders builders_;
};

}  // namespace adanet
