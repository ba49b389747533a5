#pragma once

#include <array>

#include "adanet/options/declare.h"
#include "ensemble/ensembler.h"

namespace adanet {

enum class WeightShape : std::uint8_t { scalar };
constexpr std::array<const char*, 1> names_of(WeightShape /*any*/) { return {"scalar"}; }

struct ComplexityRegularizedOptions {
  std::string name = "complexity_regularized";
  double lambda = 0;
  double beta = 0;
  WeightShape weights = WeightShape::scalar;
  bool learn = true;
  bool nonnegative = true;
  bool use_bias = false;
  bool warm_start = false;
  double shrinkage = 0;

  void declare(OptionList& options);
};

/// AdaNet's ensembler: the weights minimise the mean head loss + Σ (λ·r + β)·|w|, where r is a member's complexity.
class ComplexityRegularized final : public Ensembler {
 public:
  explicit ComplexityRegularized(ComplexityRegularizedOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Mixture fit(const MixingTask& task) const override;
  double penalty(std::span<const Member> members, const Mixture& mixture) const override;

 private:
  double price(const Member& member) const { return options_.lambda * member->complexity + options_.beta; }
  Mixture start_values(const MixingTask& task) const;
  Mixture solver_start(const MixingTask& task) const;

  ComplexityRegularizedOptions options_;
};

}  // namespace adanet
