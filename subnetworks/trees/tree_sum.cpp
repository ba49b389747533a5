#include "subnetworks/trees/tree_sum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "subnetworks/trees/columns/target_statistics.h"
#include "subnetworks/trees/growth/row_lists.h"
#include "subnetworks/trees/growth/stripes.h"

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
      rows_(sums_.rows()) {
  const std::vector<float>& weights = context.problem().data.weights;
  for (std::size_t row = 0; row < training_rows_ && !weights.empty(); ++row) {
    if (weights[context.fold().training[row]] > 0) continue;
    is_weightless_.resize(training_rows_);
    is_weightless_[row] = true;
  }
}

double TreeSum::bytes(const Problem& problem, const TreeSumOptions& options, std::size_t trees) {
  const CellLayout layout{problem.head->logits_dimension()};
  const std::size_t rows = problem.splits.job_rows();
  const std::size_t columns = most_columns(problem.schema, options.columns);
  const std::size_t leaves = std::min(options.growth.leaves, rows / options.growth.min_leaf_rows + 1);
  // A row has its own and its shared bins, a cell, a sum and two derivatives for each output, labels and row lists.
  const std::size_t row_bytes = 2 * columns + sizeof(float) * (layout.width() + 3 * layout.outputs + 6);
  // A leaf has its values and two nodes: in the store, and in the frozen op of every fold, which all stay in memory.
  const std::size_t leaf_bytes = (1 + problem.splits.folds.size()) * sizeof(float) * (layout.outputs + 6);
  // A category of many levels is described by every row, sampled or not.
  const bool has_statistics =
      columns > most_columns(problem.schema,
                             {.one_hot_levels = SIZE_MAX, .generated_features = options.columns.generated_features});
  const std::size_t history_bytes =
      has_statistics ? problem.data.rows() * (32 + sizeof(float) * statistic_count(problem.schema)) : 0;
  return static_cast<double>(rows * row_bytes + history_bytes +
                             SplitFinder::bytes(columns, rows, layout, options.growth.search)) +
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
  fit_leaves(tree, values);
  const auto add = [&](std::size_t /*share*/, std::size_t node, std::span<const Row> rows) {
    add_to_rows(values.row(node), rows, sums_);
  };
  for (const auto list : {&TreeRows::sampled, &TreeRows::carried}) Stripes(sums_.rows()).visit(tree, list, add);
  store_.add(tree, values);
  return tree.size() > 1;
}

TreeRows TreeSum::draw_rows(Random random) {
  const auto counts = [&](Row row) { return is_weightless_.empty() || !is_weightless_[row]; };
  const auto draw = [&](const auto& is_drawn) {
    // The others are listed backwards from the end. A row is written to both lists, since a branch would be
    // mispredicted.
    std::size_t sampled = 0;
    for (Row row = 0; row < training_rows_; ++row) {
      rows_[sampled] = rows_[training_rows_ - 1 - (row - sampled)] = row;
      sampled += static_cast<std::size_t>(counts(row) && is_drawn());
    }
    std::ranges::reverse(std::span(rows_).subspan(sampled, training_rows_ - sampled));
    return sampled;
  };
  std::size_t sampled = 0;
  if (options_.row_fraction < 1) {
    const auto bound = static_cast<std::uint64_t>(std::ldexp(options_.row_fraction, 64));
    sampled = draw([&] { return random.bits() < bound; });
  }
  if (sampled == 0 && !is_weightless_.empty()) sampled = draw([] { return true; });
  const std::size_t listed = sampled == 0 ? 0 : training_rows_;
  parallel_blocks(rows_.size() - listed, Stripes::rows, [&](std::size_t first, std::size_t count) {
    std::iota(&rows_[listed + first], &rows_[listed + first] + count, listed + first);
  });
  if (sampled == 0 && is_weightless_.empty()) sampled = training_rows_;
  return {std::span(rows_).first(sampled), std::span(rows_).subspan(sampled)};
}

// From the derivatives themselves: the cells' rounding can lose those of a rare class.
void TreeSum::fit_leaves(std::span<const TreeNode> tree, View values) {
  const std::size_t outputs = values.columns;
  const Stripes stripes(training_rows_);
  leaf_sums_.assign(stripes.shares() * tree.size() * 2 * outputs, 0);
  const auto sums_of = [&](std::size_t share, std::size_t node) {
    return std::span(leaf_sums_).subspan((share * tree.size() + node) * 2 * outputs, 2 * outputs);
  };
  stripes.visit(tree, &TreeRows::sampled, [&](std::size_t share, std::size_t node, std::span<const Row> rows) {
    sum_over_rows(gradients_, rows, sums_of(share, node).first(outputs));
    sum_over_rows(hessians_, rows, sums_of(share, node).last(outputs));
  });
  for (std::size_t node = 0; node < tree.size(); ++node) {
    if (!tree[node].is_leaf()) continue;
    const std::span<double> sums = sums_of(0, node);
    for (std::size_t share = 1; share < stripes.shares(); ++share)
      std::ranges::transform(sums, sums_of(share, node), sums.begin(), std::plus());
    for (std::size_t k = 0; k < outputs; ++k) {
      const double pull = std::abs(sums[k]) - options_.growth.l1;
      const double curvature = sums[outputs + k] + options_.growth.l2;
      const double step =
          pull > 0 ? std::copysign(std::min(pull / curvature, options_.growth.max_leaf_step), -sums[k]) : 0;
      values(node, k) = static_cast<float>(options_.shrinkage * grower_.confine(node, k, step));
    }
  }
}

}  // namespace adanet::trees
