#include "subnetworks/trees/boosted_trees.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/base/parallel.h"
#include "subnetworks/trees/builders.h"

namespace adanet {
namespace {

trees::TreeSumOptions settings_for(const BoostedTreesOptions& options, const Head& head, double mean_weight) {
  // Penalties are stated for rows of weight 1, and by convention for half the squared error.
  const double unit = head.loss_multiple() * mean_weight;
  trees::TreeSumOptions settings = trees::shared_settings(options);
  settings.row_fraction = options.row_fraction;
  // Newton's step is exact for squared error, but overshoots for a class that the model finds unlikely.
  settings.growth.max_leaf_step =
      options.max_leaf_step.value_or(head.is_quadratic() ? std::numeric_limits<double>::infinity() : 1);
  settings.shrinkage = options.learning_rate;
  settings.growth.min_leaf_rows = static_cast<std::size_t>(options.min_leaf_rows);
  settings.growth.min_leaf_hessian = options.min_leaf_hessian * unit;
  settings.growth.l1 = options.l1 * unit;
  settings.growth.l2 = options.l2 * unit;
  settings.growth.search = {options.column_fraction, options.split_column_fraction, settings.growth.leaves};
  return settings;
}

class BoostingRound final : public TrainOp {
 public:
  BoostingRound(const TrainContext& context, const BoostedTreesOptions& options)
      : head_(context.head()),
        features_(context.features()),
        labels_(gather_labels(context.problem().data, context.fold().training)),
        total_weight_(Examples{labels_.values, labels_.values, labels_.weights}.total_weight()),
        gradients_(labels_.values.rows(), context.logits_dimension()),
        hessians_(labels_.values.rows(), context.logits_dimension()),
        logits_(context, settings_for(options, context.head(), mean_weight()), context.constant_logits()) {}

  double step(const Progress& /*progress*/) override {
    constexpr std::size_t block_rows = 1U << 15U;
    const Examples examples{logits_.on_training_rows(), labels_.values, labels_.weights};
    const double loss = parallel_sum(gradients_.rows(), block_rows, [&](std::size_t first, std::size_t count) {
      return head_.total_loss(examples.slice(first, count), {.gradient = gradients_.view().slice(first, count),
                                                             .hessian = hessians_.view().slice(first, count)});
    });
    if (!std::isfinite(loss)) return loss;
    logits_.set_derivatives(gradients_, hessians_);
    rounds_without_split_ = logits_.add_tree() ? 0 : rounds_without_split_ + 1;
    return loss / total_weight_;
  }

  // One such round proves little, because the next draws other rows, columns and thresholds.
  bool exhausted() const override { return rounds_without_split_ >= 50; }

  void save() override { saved_ = logits_.store().mark(); }
  void restore() override { logits_.store().rewind(saved_); }
  std::optional<ConstView> heldout_logits() override { return logits_.on_heldout_rows(); }

  bool archive(Archive& state) override {
    state.field("logits", logits_).field("saved", saved_).field("rounds_without_split", rounds_without_split_);
    return true;
  }

  Subnetwork freeze(const Subnetwork& /*built*/) override {
    return {.logits = logits_.store().sum_of_trees(features_), .complexity = std::sqrt(logits_.store().mean_depth())};
  }

 private:
  double mean_weight() const { return total_weight_ / static_cast<double>(labels_.values.rows()); }

  const Head& head_;
  Value features_;
  Labels labels_;
  double total_weight_;
  Matrix gradients_;
  Matrix hessians_;
  trees::TreeSum logits_;
  trees::TreeStore::Mark saved_;
  int rounds_without_split_ = 0;
};

}  // namespace

void BoostedTreesOptions::declare(OptionList& options) {
  trees::declare_shared(*this, options);
  options.add("learning_rate", learning_rate, "The share of each tree's Newton step that is taken.")
      .above(0)
      .at_most(1);
  options.add("min_leaf_rows", min_leaf_rows, "The fewest rows in a leaf.").at_least(1);
  options.add("min_leaf_hessian", min_leaf_hessian, "The lowest sum of Hessians in a leaf.").at_least(0);
  options.add("l1", l1, "The penalty on the magnitudes of leaf values.").at_least(0);
  options.add("l2", l2, "The penalty on the squares of leaf values.").at_least(0);
  options
      .add("max_leaf_step", max_leaf_step,
           "The largest Newton step of a logit, before the learning rate. Unset: 1 for classes, and no limit for "
           "regression.")
      .above(0);
  options.add("row_fraction", row_fraction, "The share of the rows drawn for each tree.").above(0).at_most(1);
  options.add("column_fraction", column_fraction, "The share of the columns drawn for each tree.").above(0).at_most(1);
  options.add("split_column_fraction", split_column_fraction, "The share of a tree's columns drawn for each split.")
      .above(0)
      .at_most(1);
  stopping.declare(options);
}

Problems BoostedTreesOptions::check() const { return trees::check_tree_count(stopping); }

Subnetwork BoostedTrees::build(BuildContext& context) const { return trees::constant_subnetwork(context); }

TrainOpSpec BoostedTrees::train_op(TrainContext& context) const {
  return {std::make_unique<BoostingRound>(context, options_), options_.stopping};
}

Setting BoostedTrees::hparams() const { return with_type("boosted_trees", to_setting(options_)); }

void BoostedTrees::check(const Problem& problem) const {
  trees::require_tree_count(name(), options_.stopping, problem);
}

double BoostedTrees::job_bytes(const Problem& problem) const {
  // A high limit on steps is a way to leave the choice to early stopping, so it is not taken at its word.
  constexpr std::int64_t likely_rounds = 2000;
  const std::int64_t rounds = std::min(options_.stopping.planned_steps(1, problem.max_iteration_steps), likely_rounds);
  return trees::TreeSum::bytes(problem, settings_for(options_, *problem.head, 1), static_cast<std::size_t>(rounds));
}

}  // namespace adanet
