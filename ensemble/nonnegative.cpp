#include "ensemble/nonnegative.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "ensemble/complexity_regularized.h"

namespace adanet {
namespace {

[[noreturn]] void refuse_weights(const std::string& ensembler, std::string_view fault) {
  throw InputError(fmt::format("the ensembler '{}' cannot obey data.monotone {}", ensembler, fault));
}

bool has_negative(std::span<const double> values) {
  return std::ranges::any_of(values, [](double value) { return value < 0; });
}

class CheckedEnsembler final : public Ensembler {
 public:
  explicit CheckedEnsembler(std::shared_ptr<const Ensembler> inner) : inner_(std::move(inner)) {}

  std::string name() const override { return inner_->name(); }
  double penalty(const MixingTask& task, const Mixture& mixture) const override {
    return inner_->penalty(task, mixture);
  }
  bool needs_last_layer() const override { return inner_->needs_last_layer(); }
  bool may_be_steered() const override { return inner_->may_be_steered(); }
  bool looks_beyond_heldout_rows() const override { return inner_->looks_beyond_heldout_rows(); }

  Mixture fit(const MixingTask& task) const override {
    Mixture mixture = inner_->fit(task);
    for (const Weight& weight : mixture.weights) {
      if (weight.form == Weight::Form::matrix) refuse_weights(name(), "with matrix weights");
      if (has_negative(weight.values)) refuse_weights(name(), "with negative weights");
    }
    return mixture;
  }

 private:
  std::shared_ptr<const Ensembler> inner_;
};

ComplexityRegularizedOptions kept_nonnegative(ComplexityRegularizedOptions options) {
  if (options.weights == Weight::Form::matrix) refuse_weights(options.name, "with `weights: matrix`");
  if (!options.nonnegative.value_or(true)) refuse_weights(options.name, "with `nonnegative: false`");
  if (has_negative(options.fixed_weights)) refuse_weights(options.name, "with negative `fixed_weights`");
  options.nonnegative = true;
  return options;
}

}  // namespace

std::shared_ptr<const Ensembler> with_nonnegative_weights(std::shared_ptr<const Ensembler> ensembler) {
  if (const auto* built_in = dynamic_cast<const ComplexityRegularized*>(ensembler.get()))
    ensembler = std::make_shared<ComplexityRegularized>(kept_nonnegative(built_in->options()));
  return std::make_shared<CheckedEnsembler>(std::move(ensembler));
}

}  // namespace adanet
