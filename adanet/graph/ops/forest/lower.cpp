#include <cmath>
#include <limits>

#include "adanet/graph/onnx_writer.h"
#include "adanet/graph/ops/forest/forms.h"

namespace adanet::forest_forms {
namespace {

/// The lists of a TreeEnsembleRegressor.
class TreeLists {
 public:
  void add_split(std::int32_t split, float threshold) {
    // The op takes denormal numbers for zero and ONNX does not, so a threshold of zero moves to the last of them.
    constexpr float smallest_normal = std::numeric_limits<float>::min();
    if (kernels::key_of(threshold) == 0) threshold = std::nextafter(smallest_normal, 0.F);
    promised_ += 2;
    add_node("BRANCH_LEQ", split, threshold, promised_ - 2, promised_ - 1);
  }

  void add_leaf(std::span<const float> values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] == 0 && i > 0) continue;
      leaf_trees_.push_back(tree_);
      leaf_nodes_.push_back(node_);
      leaf_outputs_.push_back(static_cast<std::int64_t>(i));
      leaf_values_.push_back(values[i]);
    }
    add_node("LEAF", 0, 0, 0, 0);
  }

  OnnxWriter::NodeAttributes attributes(const std::vector<float>& base) && {
    OnnxWriter::NodeAttributes all{{"n_targets", std::ssize(base)}, {"base_values", base}};
    all.emplace_back("nodes_treeids", std::move(trees_));
    all.emplace_back("nodes_nodeids", std::move(nodes_));
    all.emplace_back("nodes_modes", std::move(modes_));
    all.emplace_back("nodes_featureids", std::move(columns_));
    all.emplace_back("nodes_values", std::move(thresholds_));
    all.emplace_back("nodes_missing_value_tracks_true", std::move(missing_go_left_));
    all.emplace_back("nodes_truenodeids", std::move(lefts_));
    all.emplace_back("nodes_falsenodeids", std::move(rights_));
    all.emplace_back("target_treeids", std::move(leaf_trees_));
    all.emplace_back("target_nodeids", std::move(leaf_nodes_));
    all.emplace_back("target_ids", std::move(leaf_outputs_));
    all.emplace_back("target_weights", std::move(leaf_values_));
    return all;
  }

 private:
  void add_node(const char* mode, std::int32_t split, float threshold, std::int64_t left, std::int64_t right) {
    trees_.push_back(tree_);
    nodes_.push_back(node_);
    modes_.emplace_back(mode);
    columns_.push_back(ForestTables::column(split));
    missing_go_left_.push_back(ForestTables::missing_go_left(split) ? 1 : 0);
    thresholds_.push_back(threshold);
    lefts_.push_back(left);
    rights_.push_back(right);
    if (++node_ < promised_) return;
    ++tree_;
    node_ = 0;
    promised_ = 1;
  }

  std::int64_t tree_ = 0;
  std::int64_t node_ = 0;
  /// The nodes of this tree that are its root or some split's child.
  std::int64_t promised_ = 1;
  OnnxWriter::Int64s trees_, nodes_, columns_, missing_go_left_, lefts_, rights_, leaf_trees_, leaf_nodes_,
      leaf_outputs_;
  std::vector<std::string> modes_;
  std::vector<float> thresholds_, leaf_values_;
};

}  // namespace

std::string lower(const ForestTables& tables, OnnxWriter& onnx, const std::string& input) {
  const std::size_t outputs = tables.base.size();
  TreeLists lists;
  auto threshold = tables.thresholds.begin();
  for (const std::int32_t node : tables.nodes) {
    if (ForestTables::is_leaf(node)) {
      lists.add_leaf(std::span(tables.leaves).subspan(ForestTables::leaf_row(node) * outputs, outputs));
    } else {
      lists.add_split(node, *threshold++);
    }
  }
  if (tables.nodes.empty()) lists.add_leaf(std::vector<float>(outputs));  // ONNX needs a tree
  return onnx.node("ai.onnx.ml.TreeEnsembleRegressor", {input}, std::move(lists).attributes(tables.base));
}

}  // namespace adanet::forest_forms
