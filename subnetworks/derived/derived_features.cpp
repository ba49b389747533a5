#include "subnetworks/derived/derived_features.h"

#include "subnetworks/derived/wider_table.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/trees/builders.h"
#include "subnetworks/trees/columns/target_statistics.h"

namespace adanet {

void Derivation::declare(OptionList& options) {
  constexpr int most = 1000;
  options
      .add("formulas", formulas,
           "The most formulas: sums, differences, products and ratios of two or three numbers, or of a number and its "
           "mean within a category.")
      .between(0, most);
  options
      .add("target_means", target_means,
           "The most sets of up to four columns. Each gives the mean target of the rows that agree in it, and how many "
           "do. Numbers agree if they are equal, or in one cell of a grid.")
      .between(0, most);
  options
      .add("min_rows", min_rows,
           "The fewest rows behind a target mean. At 1 the model file holds single rows' values and labels.")
      .at_least(1);
}

void DerivedFeaturesOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("builder", builder, "What to train.").required();
  derivation.declare(options);
}

// The features are not known until the train op has searched for them.
Subnetwork DerivedFeatures::build(BuildContext& context) const { return trees::constant_subnetwork(context); }

TrainOpSpec DerivedFeatures::train_op(TrainContext& context) const {
  return train_op_on(derived::wider_table(context, options_.derivation), context, *inner_);
}

Setting DerivedFeatures::hparams() const {
  Setting values = with_type(type, to_setting(options_));
  values.entry("builder") = inner_->hparams()["type"].is_null() ? options_.builder.setting : inner_->hparams();
  return values;
}

void DerivedFeatures::check(const Problem& problem) const {
  inner_->check(problem);
  require_obedient_start(*inner_, problem, {});
}

double DerivedFeatures::job_bytes(const Problem& problem) const {
  const Derivation& derivation = options_.derivation;
  // Each value is in the wider table and in the means for training, and a learner makes bins or a basis of it.
  constexpr std::size_t bytes_for_a_derived_value = 24;
  const std::size_t derived =
      derivation.formulas + derivation.target_means * (1 + trees::statistic_count(problem.schema));
  const std::size_t row_bytes = problem.schema.features.size() * sizeof(float) + derived * bytes_for_a_derived_value;
  return inner_->job_bytes(problem) + static_cast<double>(problem.splits.job_rows() * row_bytes);
}

}  // namespace adanet
