#include "subnetworks/trees/forest.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/split/sample_positions.h"
#include "adanet/kernels/elementwise.h"
#include "heads/metrics/columns.h"
#include "subnetworks/trees/builders.h"

namespace adanet {
namespace {

/// Added to each probability before its logarithm, so that a class no tree voted for keeps a finite logit.
constexpr float probability_floor = 0.01F;

trees::TreeSumOptions settings_for(const ForestOptions& options, const Problem& problem) {
  constexpr double bootstrap_share = 0.632;  // of distinct rows in a sample with replacement
  const Schema& schema = problem.schema;
  const bool regression = schema.targets.front().task == Task::regression;
  trees::TreeSumOptions settings = trees::shared_settings(options);
  const auto columns = static_cast<double>(std::max<std::size_t>(most_columns(schema, settings.columns), 1));
  settings.row_fraction = options.row_fraction.value_or(options.random_thresholds ? 1 : bootstrap_share);
  settings.growth.min_leaf_rows = static_cast<std::size_t>(options.min_leaf_rows.value_or(regression ? 2 : 1));
  trees::SplitFinder::Options& search = settings.growth.search;
  search.split_column_fraction = options.split_column_fraction.value_or(regression ? 0.5 : 1 / std::sqrt(columns));
  // A histogram has all the columns, but it fetches a row once for them all, and only the smaller child's rows.
  constexpr double least_fraction_for_histograms = 0.1;
  search.rows_worth_a_histogram = 2048;
  if (search.split_column_fraction >= least_fraction_for_histograms) {
    const std::size_t large_nodes = problem.splits.job_rows() / search.rows_worth_a_histogram;
    search.histograms = std::min(settings.growth.leaves, 2 * large_nodes);
  }
  return settings;
}

/// Trees fit the head's outcomes, such as the standardised label or each class's indicator. With the derivatives of
/// half the squared error at zero, a leaf's Newton step is its rows' mean, and a split's gain is the fall in variance
/// or Gini impurity.
class ForestGrowth final : public TrainOp {
 public:
  ForestGrowth(const TrainContext& context, const ForestOptions& options)
      : head_(context.head()),
        links_(head_.links()),
        features_(context.features()),
        gradients_(context.fold().training.size(), context.logits_dimension()),
        hessians_(gradients_.rows(), gradients_.columns()),
        votes_(context, settings_for(options, context.problem()), std::vector<float>(gradients_.columns())),
        probe_rows_(sample_positions(gradients_.rows(), probe_size)),
        probe_logits_(probe_rows_.size(), gradients_.columns()),
        heldout_logits_(context.fold().heldout.size(), gradients_.columns()) {
    const Labels labels = gather_labels(context.problem().data, context.fold().training);
    if (links_.empty()) throw InputError("a forest cannot learn this head, which has no outcomes to average");
    write_derivatives(labels);
    votes_.set_derivatives(gradients_, hessians_);
    probe_labels_ = gather_rows(labels.values, probe_rows_);
  }

  double step(const Progress& /*progress*/) override {
    votes_.add_tree();
    gather_rows(votes_.on_training_rows(), probe_rows_, probe_logits_);
    write_logits(probe_logits_, probe_logits_);
    return head_.mean_loss({probe_logits_, probe_labels_});
  }

  void save() override { saved_ = votes_.store().mark(); }
  void restore() override { votes_.store().rewind(saved_); }

  std::optional<ConstView> heldout_logits() override {
    if (votes_.store().trees() == 0) return std::nullopt;
    write_logits(votes_.on_heldout_rows(), heldout_logits_);
    return heldout_logits_;
  }

  bool archive(Archive& state) override {
    state.field("votes", votes_).field("saved", saved_);
    return true;
  }

  Subnetwork freeze(const Subnetwork& built) override {
    if (votes_.store().trees() == 0) return built;
    const Value mean = votes_.store().sum_of_trees(features_) * tree_share();
    return {.logits = to_logits(mean), .complexity = std::sqrt(votes_.store().mean_depth())};
  }

 private:
  /// No tree needs the training loss, so it is only estimated, from this many rows.
  static constexpr std::size_t probe_size = 256;

  void write_derivatives(const Labels& labels) {
    gradients_ = head_.outcomes(labels.values);
    for (std::size_t row = 0; row < gradients_.rows(); ++row) {
      const float weight = labels.weights.empty() ? 1 : labels.weights[row];
      std::ranges::fill(hessians_.row(row), weight);
      for (float& outcome : gradients_.row(row)) outcome *= -weight;
    }
  }

  float tree_share() const { return 1 / static_cast<float>(votes_.store().trees()); }

  /// To the last bit as the op gives it.
  static float logarithm_of(float x) {
    kernels::apply(kernels::Unary::logarithm, {&x, 1}, {&x, 1});
    return x;
  }

  /// Serves floats in training and graph values in the saved model.
  template <class T, class Log>
  static T to_logit(T mean, Link link, const Log& log) {
    if (link == Link::identity) return mean;
    const T logit = log(mean + probability_floor);
    return link == Link::log ? logit : logit - log(mean * -1.F + (1 + probability_floor));
  }

  Value to_logits(Value means) const {
    if (std::ranges::count(links_, links_[0]) == std::ssize(links_)) return to_logit(means, links_[0], logarithm);
    std::vector<Value> logits;
    for (std::size_t k = 0; k < links_.size(); ++k) {
      logits.push_back(to_logit(columns_of(means, {k, 1}), links_[k], logarithm));
    }
    return concat(logits);
  }

  void write_logits(ConstView votes, View logits) const {
    const auto to_float = [share = tree_share()](float sum, Link link) {
      return to_logit(sum * share, link, logarithm_of);
    };
    for (std::size_t row = 0; row < votes.rows; ++row) {
      std::ranges::transform(votes.row(row), links_, logits.row(row).begin(), to_float);
    }
  }

  const Head& head_;
  std::vector<Link> links_;
  Value features_;
  Matrix gradients_;
  Matrix hessians_;
  trees::TreeSum votes_;
  trees::TreeStore::Mark saved_;
  std::vector<Row> probe_rows_;
  Matrix probe_labels_;
  Matrix probe_logits_;
  Matrix heldout_logits_;
};

}  // namespace

void ForestOptions::declare(OptionList& options) {
  trees::declare_shared(*this, options);
  options.add("min_leaf_rows", min_leaf_rows, "The fewest rows in a leaf. Unset: 1 for classes, 2 for regression.")
      .at_least(1);
  options
      .add("row_fraction", row_fraction,
           "The share of the rows drawn for each tree. Unset: all with random thresholds, and otherwise 0.632.")
      .above(0)
      .at_most(1);
  options
      .add("split_column_fraction", split_column_fraction,
           "The share of the columns drawn for each split. Unset: the square root of their number for classes, and "
           "half for regression.")
      .above(0)
      .at_most(1);
  stopping.declare(options);
}

Problems ForestOptions::check() const { return trees::check_tree_count(stopping); }

Subnetwork Forest::build(BuildContext& context) const { return trees::constant_subnetwork(context); }

TrainOpSpec Forest::train_op(TrainContext& context) const {
  return {std::make_unique<ForestGrowth>(context, options_), options_.stopping};
}

Setting Forest::hparams() const { return with_type("forest", to_setting(options_)); }

void Forest::check(const Problem& problem) const { trees::require_tree_count(name(), options_.stopping, problem); }

double Forest::job_bytes(const Problem& problem) const {
  const auto count = static_cast<std::size_t>(options_.stopping.planned_steps(1, problem.max_iteration_steps));
  return trees::TreeSum::bytes(problem, settings_for(options_, problem), count);
}

}  // namespace adanet
