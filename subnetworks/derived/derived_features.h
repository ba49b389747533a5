#pragma once

#include "adanet/registry/registry.h"
#include "subnetworks/wrappers/forwarding.h"

namespace adanet {

/// How many features of each kind to derive, at most.
struct Derivation {
  int formulas = 16;
  int target_means = 16;
  int min_rows = 2;

  void declare(OptionList& options);
  bool is_empty() const { return formulas == 0 && target_means == 0; }
};

struct DerivedFeaturesOptions {
  std::string name = "derived_features";
  Choice<Builder> builder;
  Derivation derivation;

  void declare(OptionList& options);
};

/// Another builder, trained on the table's features and on more that each fold chooses from its own training rows.
class DerivedFeatures final : public ForwardingBuilder {
 public:
  static constexpr const char* type = "derived_features";

  DerivedFeatures(DerivedFeaturesOptions options, const Registry& registry)
      : options_(std::move(options)), inner_(registry.make(options_.builder)) {}
  /// It takes the inner builder's name.
  DerivedFeatures(std::shared_ptr<const Builder> inner, Derivation derivation)
      : options_{inner->name(), {inner->hparams()}, derivation}, inner_(std::move(inner)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  void check(const Problem& problem) const override;
  double job_bytes(const Problem& problem) const override;

 private:
  const Builder& inner() const override { return *inner_; }

  DerivedFeaturesOptions options_;
  std::shared_ptr<const Builder> inner_;
};

}  // namespace adanet
