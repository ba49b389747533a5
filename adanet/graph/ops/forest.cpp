#include "adanet/graph/ops/forest.h"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

constexpr std::int32_t lowest_key = std::numeric_limits<std::int32_t>::min();
constexpr std::int32_t highest_key = std::numeric_limits<std::int32_t>::max();

/// An integer that orders numbers as they order themselves, and leaves room for a gap beyond either infinity.
std::int32_t key_of(float number) {
  constexpr auto smallest_normal = std::bit_cast<std::int32_t>(std::numeric_limits<float>::min());
  const auto magnitude = std::bit_cast<std::int32_t>(std::abs(number));
  if (magnitude < smallest_normal) return 0;
  return std::signbit(number) ? -magnitude : magnitude;
}

/// Gives each value two keys, which differ only for a gap: the highest key, then the lowest. A split reads the one
/// that sends gaps its way, so a walk needs no test for them.
void write_keys(ConstView values, View keys) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool gap = std::isnan(values.data[i]);
    const std::int32_t key = key_of(values.data[i]);
    keys.data[2 * i] = std::bit_cast<float>(gap ? highest_key : key);
    keys.data[2 * i + 1] = std::bit_cast<float>(gap ? lowest_key : key);
  }
}

class ForestOp final : public NamedOp<ForestOp> {
 public:
  static constexpr const char* name = "forest";

  explicit ForestOp(ForestTables tables) : tables_(std::move(tables)) { link(); }
  explicit ForestOp(const Attributes& attributes)
      : ForestOp(ForestTables{.base = attributes.get<std::vector<float>>("base"),
                              .nodes = attributes.get<Integers>("nodes"),
                              .thresholds = attributes.get<std::vector<float>>("thresholds"),
                              .leaves = attributes.get<std::vector<float>>("leaves")}) {}

  Attributes attributes() const override {
    return {{"base", tables_.base},
            {"nodes", tables_.nodes},
            {"thresholds", tables_.thresholds},
            {"leaves", tables_.leaves}};
  }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(columns_read_ <= only_input_width(inputs), "a split reads a column that does not exist");
    return Shape::rows_of(tables_.base.size());
  }

  std::size_t scratch_width(std::span<const Shape> inputs) const override { return 2 * inputs[0].size(); }

  void forward(const Forward& pass) const override {
    const View keys{pass.scratch.data, pass.output.rows, 2 * pass.inputs[0].columns};
    write_keys(pass.inputs[0], keys);
    for (std::size_t row = 0; row < keys.rows; ++row) std::ranges::copy(tables_.base, pass.output.row(row).begin());
    for (const std::uint32_t root : roots_) {
      std::size_t row = 0;
      for (; row + abreast <= keys.rows; row += abreast) add_tree<abreast>(root, keys, row, pass.output);
      for (; row < keys.rows; ++row) add_tree<1>(root, keys, row, pass.output);
    }
  }

 private:
  /// Rows that walk a tree together, so that their loads overlap.
  static constexpr std::size_t abreast = 8;

  /// A node laid out for walking. A leaf leads to itself, so rows that arrive early need no branch.
  struct Step {
    std::int32_t threshold = highest_key;
    std::uint32_t key = 0;
    std::uint32_t left = 0;
  };

  /// Checks the tables and lays them out for walking.
  void link() {
    const std::size_t outputs = tables_.base.size();
    require(outputs > 0 && tables_.leaves.size() % outputs == 0, "expected a base and leaves of one width");
    require(tables_.nodes.size() < highest_key, "there are too many nodes");
    require(std::ranges::none_of(tables_.thresholds, [](float x) { return std::isnan(x); }), "a threshold is NaN");
    steps_.reserve(tables_.nodes.size());
    std::size_t splits = 0;
    std::uint32_t promised = 0;  // the nodes that are a root or some split's child
    for (const std::int32_t node : tables_.nodes) {
      const auto index = static_cast<std::uint32_t>(steps_.size());
      if (index == promised) roots_.push_back(promised++);
      if (ForestTables::is_leaf(node)) {
        const auto row = static_cast<std::size_t>(ForestTables::leaf_row(node));
        require(row < tables_.leaves.size() / outputs, "a leaf has no values");
        steps_.push_back({.left = index});
      } else {
        require(splits < tables_.thresholds.size(), "expected a threshold for each split");
        steps_.push_back({key_of(tables_.thresholds[splits++]), static_cast<std::uint32_t>(node), promised});
        promised += 2;
        columns_read_ = std::max(columns_read_, static_cast<std::size_t>(ForestTables::column(node)) + 1);
      }
    }
    require(promised == steps_.size(), "the last tree is cut short");
    require(splits == tables_.thresholds.size(), "expected a threshold for each split");
  }

  template <std::size_t Rows>
  void add_tree(std::uint32_t root, ConstView keys, std::size_t first_row, View sums) const {
    std::array<std::uint32_t, Rows> at{};
    at.fill(root);
    // Children come after their parents, so the sum of the positions grows until every row is at a leaf.
    for (std::size_t before = 1, after = 0; before != after;) {
      before = std::exchange(after, 0);
      for (std::size_t i = 0; i < Rows; ++i) {
        const Step& step = steps_[at[i]];
        at[i] = step.left + (std::bit_cast<std::int32_t>(keys(first_row + i, step.key)) > step.threshold ? 1 : 0);
        after += at[i];
      }
    }
    for (std::size_t i = 0; i < Rows; ++i) {
      const auto row = static_cast<std::size_t>(ForestTables::leaf_row(tables_.nodes[at[i]]));
      if (sums.columns == 1) {
        sums.data[first_row + i] += tables_.leaves[row];
      } else {
        kernels::add_scaled(1, {&tables_.leaves[row * sums.columns], sums.columns}, sums.row(first_row + i));
      }
    }
  }

  ForestTables tables_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> roots_;
  std::size_t columns_read_ = 0;
};

class Logarithm final : public NamedOp<Logarithm> {
 public:
  static constexpr const char* name = "logarithm";

  Shape output_shape(std::span<const Shape> inputs) const override { return Shape::rows_of(only_input_width(inputs)); }

  void forward(const Forward& pass) const override {
    std::ranges::transform(pass.inputs[0].flat(), pass.output.data, [](float x) { return std::log(x); });
  }
};

}  // namespace

Value forest(Value x, ForestTables tables) {
  return x.graph().apply(std::make_shared<ForestOp>(std::move(tables)), {x});
}

Value logarithm(Value x) { return x.graph().apply(std::make_shared<Logarithm>(), {x}); }

void add_forest_ops(OpTable& table) {
  table.add<ForestOp>();
  table.add<Logarithm>();
}

}  // namespace adanet
