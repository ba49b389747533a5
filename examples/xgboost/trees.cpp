#include "trees.h"

#include <cmath>
#include <limits>

namespace {

using adanet::ForestTables;
using adanet::Setting;

// XGBoost goes left below its threshold, and the forest op at or below. The op counts denormal numbers as zero.
float threshold_below(float bound) {
  return bound == 0 ? -std::numeric_limits<float>::min() : std::nextafter(bound, std::numeric_limits<float>::lowest());
}

void add_tree(const Setting& tree, std::size_t logit, ForestTables& tables) {
  const std::size_t logits = tables.base.size();
  std::vector<std::int64_t> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto field = [&, node = queue[next]](const char* name) { return tree[name].items().at(node); };
    const auto value = static_cast<float>(field("split_conditions").number());
    if (field("left_children").integer() < 0) {
      const std::size_t row = tables.leaves.size() / logits;
      tables.nodes.push_back(ForestTables::leaf(static_cast<std::int32_t>(row)));
      tables.leaves.resize((row + 1) * logits);
      tables.leaves[row * logits + logit] = value;
    } else {
      tables.nodes.push_back(ForestTables::split(static_cast<std::int32_t>(field("split_indices").integer()),
                                                 field("default_left").integer() != 0));
      tables.thresholds.push_back(threshold_below(value));
      queue.push_back(field("left_children").integer());
      queue.push_back(field("right_children").integer());
    }
  }
}

}  // namespace

ForestTables forest_tables(std::string_view model_json, std::size_t rounds, const std::vector<float>& base) {
  const Setting file = adanet::parse_json(model_json);
  const Setting& trees = file["learner"]["gradient_booster"]["model"]["trees"];
  ForestTables tables{.base = base};
  // A round has one tree for each logit.
  for (std::size_t i = 0; i < rounds * base.size(); ++i) add_tree(trees.items().at(i), i % base.size(), tables);
  return tables;
}
