#include "subnetworks/trees/growth/grower.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "subnetworks/trees/growth/row_lists.h"

namespace adanet::trees {
namespace {

constexpr std::size_t rows_worth_reading_the_clock = 2048;

bool has_monotone(std::span<const Column> columns) {
  return std::ranges::any_of(columns, [](const Column& column) { return column.direction != 0; });
}

SplitRules rules_for(const GrowthOptions& options, const RowCells& cells) {
  constexpr double largest = 0x1p40;  // beyond any sum, and products of three stay finite
  const auto scaled = [&](double value, double scale) { return static_cast<float>(std::min(value * scale, largest)); };
  return {.layout = cells.layout(),
          .l1 = scaled(options.l1, cells.gradient_scale()),
          .l2 = std::max(scaled(options.l2, cells.hessian_scale()), 1.F),
          .min_hessian = scaled(options.min_leaf_hessian, cells.hessian_scale()),
          .min_rows = static_cast<Sum>(options.min_leaf_rows),
          .random_thresholds = options.random_thresholds};
}

float unsplit_score(const Sum* total, const SplitRules& rules) {
  float score = 0;
  for (std::size_t k = 0; k < rules.layout.outputs; ++k) {
    if (total[k] == 0) continue;
    const float gradient = std::max(std::abs(static_cast<float>(total[k])) - rules.l1, 0.F);
    score += gradient * gradient / (static_cast<float>(total[rules.layout.outputs + k]) + rules.l2);
  }
  return score;
}

}  // namespace

Grower::Grower(std::span<const Column> columns, const RowCells& cells, const GrowthOptions& options, Deadline deadline)
    : columns_(columns),
      cells_(cells),
      options_(options),
      deadline_(deadline),
      width_(cells.layout().width()),
      finder_(columns, cells, options.search, options.random_thresholds && !has_monotone(columns)) {
  if (has_monotone(columns)) bounds_.emplace();
}

std::span<const TreeNode> Grower::grow(TreeRows rows, Random random) {
  rules_ = rules_for(options_, cells_);
  finder_.start_tree(random);
  random_ = random;
  spare_rows_.resize(std::max({spare_rows_.size(), rows.sampled.size(), rows.carried.size()}));
  nodes_.clear();
  offers_.clear();

  add_node(rows, 0);
  const bool root_may_split = may_split(0);
  Sum* histogram = root_may_split && is_worth_a_histogram(0) ? finder_.build(rows.sampled, nullptr) : nullptr;
  finder_.sum(rows.sampled, histogram, total(0));
  if (bounds_) bounds_->start_tree(rules_, cells_, options_.max_leaf_step, total(0));
  if (root_may_split) seek_split(0, histogram);
  while (!offers_.empty() && nodes_.size() + 1 < 2 * options_.leaves) {
    std::pop_heap(offers_.begin(), offers_.end());
    const Offer best = offers_.back();
    offers_.pop_back();
    split(best);
    if (nodes_[best.node].rows.sampled.size() >= rows_worth_reading_the_clock && deadline_.passed()) break;
  }
  return nodes_;
}

void Grower::add_node(TreeRows rows, std::size_t depth) {
  nodes_.push_back({.rows = rows, .depth = depth});
  totals_.resize(std::max(totals_.size(), nodes_.size() * width_ + overread));
}

bool Grower::may_split(std::size_t node) const {
  const std::span<const Row> rows = nodes_[node].rows.sampled;
  return nodes_.size() + 1 < 2 * options_.leaves && nodes_[node].depth < options_.max_depth &&
         rows.size() >= 2 * options_.min_leaf_rows && !cells_.are_alike(rows);
}

void Grower::seek_split(std::size_t node, Sum* histogram) {
  constexpr float rounding = 2e-6F;  // a smaller share of the score may be no gain at all
  const float own = unsplit_score(total(node), rules_);
  const float unsplit = bounds_ ? 0 : own;
  const float floor = own * (bounds_ ? rounding : 1 + rounding);
  const StepBounds bounds = bounds_ ? bounds_->of(node) : StepBounds();
  const Split best =
      finder_.find({rules_, nodes_[node].rows.sampled, total(node), random_.fork(node), bounds_ ? &bounds : nullptr},
                   histogram, floor);
  if (best.score <= floor) return finder_.release(histogram);
  nodes_[node].split = best;
  offers_.push_back({best.score - unsplit, node, histogram});
  std::push_heap(offers_.begin(), offers_.end());
}

void Grower::split(const Offer& offer) {
  const std::size_t left = nodes_.size();
  nodes_[offer.node].left = left;
  const TreeNode parent = nodes_[offer.node];
  const auto [sampled, carried] = parent.rows;
  const std::span<const Bin> bins = columns_[parent.split.column].bins;
  const std::size_t sampled_left = partition_rows(sampled, bins, parent.split, spare_rows_.data());
  const std::size_t carried_left = partition_rows(carried, bins, parent.split, spare_rows_.data());
  add_node({sampled.first(sampled_left), carried.first(carried_left)}, parent.depth + 1);
  add_node({sampled.subspan(sampled_left), carried.subspan(carried_left)}, parent.depth + 1);

  // Only the smaller child's rows are read. The larger child is what they leave of the parent.
  const bool left_is_smaller = 2 * sampled_left <= sampled.size();
  const std::size_t smaller = left_is_smaller ? left : left + 1;
  const std::size_t larger = left_is_smaller ? left + 1 : left;
  const bool smaller_may_split = may_split(smaller);
  const bool larger_may_split = may_split(larger);
  const bool either_may_split = smaller_may_split || larger_may_split;
  Sum* smaller_histogram = nullptr;
  if (either_may_split && offer.histogram != nullptr && is_worth_a_histogram(larger))
    smaller_histogram = finder_.build(nodes_[smaller].rows.sampled, offer.histogram);
  if (either_may_split || bounds_) {
    finder_.sum(nodes_[smaller].rows.sampled, smaller_histogram, total(smaller));
    std::transform(total(offer.node), total(offer.node) + width_, total(smaller), total(larger), std::minus());
  }
  if (bounds_) {
    const Column& column = columns_[parent.split.column];
    const bool only_missing_go_right = parent.split.low == column.values;
    bounds_->divide(offer.node, only_missing_go_right ? 0 : column.direction, total(left), total(left + 1));
  }
  if (!either_may_split) return finder_.release(offer.histogram);

  Sum* larger_histogram = smaller_histogram != nullptr ? offer.histogram : nullptr;
  if (larger_histogram == nullptr) finder_.release(offer.histogram);

  smaller_may_split ? seek_split(smaller, smaller_histogram) : finder_.release(smaller_histogram);
  larger_may_split ? seek_split(larger, larger_histogram) : finder_.release(larger_histogram);
}

}  // namespace adanet::trees
