#include "subnetworks/trees/tree_sum.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/trees/growth/row_lists.h"

namespace adanet::trees {

TreeSum::TreeSum(const BuildContext& context, const TreeSumOptions& options, const std::vector<float>& base)
    : options_(options),
      random_(context.job().random.fork("trees")),
      training_rows_(context.fold().training.size()),
      columns_(make_columns(context, options.columns)),
      cells_(training_rows_, {base.size()}),
      grower_(columns_, cells_, options.growth, context.job().deadline),
      store_(columns_, base),
      sums_(repeat_row(base, training_rows_ + context.fold().heldout.size())),
      sampled_(training_rows_),
      carried_(sums_.rows()),
      leaf_gradients_(base.size()),
      leaf_hessians_(base.size()) {
  const std::vector<float>& weights = context.problem().data.weights;
  for (Row row = 0; row < sums_.rows(); ++row) {
    const bool counts = row < training_rows_ && (weights.empty() || weights[context.fold().training[row]] > 0);
    (counts ? eligible_ : ineligible_).push_back(row);
  }
}

double TreeSum::bytes(const Problem& problem, const TreeSumOptions& options, std::size_t trees) {
  const CellLayout layout{problem.head->logits_dimension()};
  const std::size_t rows = problem.data.rows();
  const std::size_t columns = most_columns(problem.schema, options.columns);
  const std::size_t leaves = std::min(options.growth.leaves, rows / options.growth.min_leaf_rows + 1);
  // A row has its own and its shared bins, a cell, a sum and two derivatives for each output, labels and row lists.
  const std::size_t row_bytes = 2 * columns + sizeof(float) * (layout.width() + 3 * layout.outputs + 6);
  // A leaf has its values and two nodes: in the store, and in the frozen op of every fold, which all stay in memory.
  const std::size_t leaf_bytes = (1 + problem.splits.folds.size()) * sizeof(float) * (layout.outputs + 6);
  return static_cast<double>(rows * row_bytes + SplitFinder::bytes(columns, rows, layout, options.growth.search)) +
         static_cast<double>(trees) * static_cast<double>(leaves * leaf_bytes);
}

void TreeSum::set_derivatives(ConstView gradients, ConstView hessians) {
  gradients_ = gradients;
  hessians_ = hessians;
  cells_.assign(gradients, hessians);
}

bool TreeSum::add_tree() {
  const Random random = random_.fork(store_.trees());
  const std::span<const TreeNode> tree = grower_.grow(draw_rows(random.fork(0)), random.fork(1));
  node_values_.resize(tree.size() * sums_.columns());
  const View values{node_values_.data(), tree.size(), sums_.columns()};
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (!tree[i].is_leaf()) continue;
    fit_leaf(i, tree[i].rows.sampled, values.row(i));
    add_to_rows(values.row(i), tree[i].rows.sampled, sums_);
    add_to_rows(values.row(i), tree[i].rows.carried, sums_);
  }
  store_.add(tree, values);
  return tree.size() > 1;
}

TreeRows TreeSum::draw_rows(Random random) {
  std::size_t sampled = 0;
  std::size_t carried = 0;
  if (options_.row_fraction < 1) {
    const auto bound = static_cast<std::uint64_t>(std::ldexp(options_.row_fraction, 64));
    for (const Row row : eligible_) {
      const auto drawn = static_cast<std::size_t>(random.bits() < bound);
      sampled_[sampled] = row;
      carried_[carried] = row;
      sampled += drawn;
      carried += 1 - drawn;
    }
  }
  if (sampled == 0) {
    std::ranges::copy(eligible_, sampled_.begin());
    sampled = eligible_.size();
    carried = 0;
  }
  std::ranges::copy(ineligible_, carried_.data() + carried);
  return {{sampled_.data(), sampled}, {carried_.data(), carried + ineligible_.size()}};
}

// From the derivatives themselves: the cells' rounding can lose those of a rare class.
void TreeSum::fit_leaf(std::size_t node, std::span<const Row> rows, std::span<float> values) {
  sum_over_rows(gradients_, rows, leaf_gradients_);
  sum_over_rows(hessians_, rows, leaf_hessians_);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double pull = std::abs(leaf_gradients_[k]) - options_.growth.l1;
    const double curvature = leaf_hessians_[k] + options_.growth.l2;
    const double step =
        pull > 0 ? std::copysign(std::min(pull / curvature, options_.growth.max_leaf_step), -leaf_gradients_[k]) : 0;
    values[k] = static_cast<float>(options_.shrinkage * grower_.confine(node, k, step));
  }
}

}  // namespace adanet::trees
