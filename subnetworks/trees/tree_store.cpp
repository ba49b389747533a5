#include "subnetworks/trees/tree_store.h"

#include <algorithm>
#include <bit>

namespace adanet::trees {
namespace {

constexpr std::size_t remembered_leaves = 4096;

}  // namespace

TreeStore::TreeStore(std::span<const Column> columns, std::vector<float> base)
    : columns_(columns), tables_{.base = std::move(base)}, recent_leaves_(remembered_leaves) {
  for (const Column& column : columns) {
    first_inputs_.push_back(static_cast<std::int32_t>(inputs_.size()));
    const auto count = static_cast<std::int32_t>(column.is_ordered() ? 1 : column.values);
    for (std::int32_t code = 0; code < count; ++code) inputs_.push_back({&column.recipe, code});
  }
}

void TreeStore::add(std::span<const TreeNode> tree, ConstView values) {
  queue_.assign(1, 0);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const TreeNode& node = tree[queue_[next]];
    if (node.is_leaf()) {
      tables_.nodes.push_back(ForestTables::leaf(row_of_leaf(values.row(queue_[next]))));
    } else {
      add_split(node.split);
      queue_.push_back(node.left);
      queue_.push_back(node.left + 1);
    }
  }
  ++trees_;
  total_depth_ += tree[queue_.back()].depth;
}

void TreeStore::add_split(const Split& split) {
  const Column& column = columns_[split.column];
  const std::int32_t input = first_inputs_[split.column];
  if (column.is_ordered()) {
    tables_.nodes.push_back(ForestTables::split(input, !split.goes_right(static_cast<Bin>(column.values))));
    tables_.thresholds.push_back(column.edges.upper(split.low - 1));
  } else {
    tables_.nodes.push_back(ForestTables::split(input + split.low, true));
    tables_.thresholds.push_back(0.5F);
  }
}

std::int32_t TreeStore::row_of_leaf(std::span<const float> values) {
  std::uint64_t hash = 0;
  for (const float value : values) hash = (hash + std::bit_cast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15U;
  std::int32_t& row = recent_leaves_[(hash >> 48U) % remembered_leaves];
  const ConstView stored{tables_.leaves.data(), tables_.leaves.size() / values.size(), values.size()};
  if (static_cast<std::size_t>(row) >= stored.rows || !std::ranges::equal(stored.row(row), values)) {
    row = static_cast<std::int32_t>(stored.rows);
    tables_.leaves.insert(tables_.leaves.end(), values.begin(), values.end());
  }
  return row;
}

double TreeStore::mean_depth() const {
  return trees_ == 0 ? 0 : static_cast<double>(total_depth_) / static_cast<double>(trees_);
}

TreeStore::Mark TreeStore::mark() const {
  return {trees_, total_depth_, tables_.nodes.size(), tables_.thresholds.size(), tables_.leaves.size()};
}

void TreeStore::rewind(const Mark& mark) {
  trees_ = mark.trees;
  total_depth_ = mark.total_depth;
  tables_.nodes.resize(mark.nodes);
  tables_.thresholds.resize(mark.thresholds);
  tables_.leaves.resize(mark.leaf_values);
}

void TreeStore::Mark::archive(Archive& state) {
  state.field("trees", trees).field("total_depth", total_depth).field("nodes", nodes);
  state.field("thresholds", thresholds).field("leaf_values", leaf_values);
}

void TreeStore::archive(Archive& state) {
  state.field("nodes", tables_.nodes).field("thresholds", tables_.thresholds).field("leaves", tables_.leaves);
  state.field("trees", trees_).field("total_depth", total_depth_).field("recent_leaves", recent_leaves_);
}

Value TreeStore::sum_of_trees(Value features) const {
  std::vector<bool> is_read(inputs_.size());
  for (const std::int32_t node : tables_.nodes) {
    if (!ForestTables::is_leaf(node)) is_read[ForestTables::column(node)] = true;
  }
  std::vector<ForestInput> read;
  std::vector<std::int32_t> positions(inputs_.size());
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    positions[i] = static_cast<std::int32_t>(read.size());
    if (is_read[i]) read.push_back(inputs_[i]);
  }
  ForestTables tables = tables_;
  for (std::int32_t& node : tables.nodes) {
    if (ForestTables::is_leaf(node)) continue;
    node = ForestTables::split(positions[ForestTables::column(node)], ForestTables::missing_go_left(node));
  }
  tables.round_leaves();
  return forest(read.empty() ? features : compute_inputs(features, read), tables);
}

}  // namespace adanet::trees
