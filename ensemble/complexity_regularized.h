#pragma once

#include <optional>
#include <string>
#include <vector>
#include "adanet/options/declare.h"
#include "ensemble/ensembler.h"

namespace adanet {

struct ComplexityRegularizedOptions {
  std::string name = "complexity_regularized";
  double lambda = 0;
  double beta = 0;
  Weight::Form weights = Weight::Form::scalar;
  bool learn = true;
  std::vector<double> fixed_weights;
  std::optional<bool> nonnegative;
  bool use_bias = false;
  bool warm_start = false;
  double shrinkage = 0;
  double min_share = 0;
  std::optional<int> most_bias_logits;

  void declare(OptionList& options);
  Problems check() const;
};

/// AdaNet's ensembler: the weights minimise the mean head loss + Σ (λ·r + β)·‖w‖₁, where r is a member's complexity.
/// With several heads, each has weights of its own.
class ComplexityRegularized final : public Ensembler {
 public:
  explicit ComplexityRegularized(ComplexityRegularizedOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Mixture fit(const MixingTask& task) const override;
  double penalty(const MixingTask& task, const Mixture& mixture) const override;
  bool needs_last_layer() const override { return options_.weights == Weight::Form::matrix; }
  bool may_be_steered() const override { return options_.learn && !needs_last_layer(); }
  bool looks_beyond_heldout_rows() const override { return may_be_steered() && options_.shrinkage > 0; }

  const ComplexityRegularizedOptions& options() const { return options_; }

 private:
  double price(const Member& member) const { return options_.lambda * member->complexity + options_.beta; }
  bool is_nonnegative() const { return options_.nonnegative.value_or(options_.weights == Weight::Form::scalar); }
  /// The logits that share one value of a weight.
  std::vector<LogitRange> ranges(const Head& head) const;
  Weight uniform_weight(const Head& head, const Member& member, double value) const;
  Mixture start_values(const MixingTask& task) const;
  Mixture solver_start(const MixingTask& task) const;
  Mixture solve(const MixingTask& task, Mixture start) const;
  Mixture without_minor_members(const MixingTask& task, Mixture mixture) const;

  ComplexityRegularizedOptions options_;
};

}  // namespace adanet
