#include "subnetworks/trees/growth/grower.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"

namespace adanet::trees {
namespace {

constexpr std::size_t row_count = 300;

/// Random columns of every kind, and random derivatives.
struct Sample {
  explicit Sample(std::size_t outputs)
      : gradients(row_count, outputs), hessians(row_count, outputs), cells(row_count, {outputs}) {
    Random random(outputs);
    for (const std::size_t values : {2, 3, 5, 15, 16, 17, 40, 100, 254, 255}) {
      const bool levels = values == 3 || values == 40;
      Column& column = columns.emplace_back(Column{.values = values, .has_missing = !levels && values % 2 == 1});
      if (levels) column.recipe.kind = Recipe::Kind::levels;
      for (std::size_t row = 0; row < row_count; ++row) {
        const bool missing = column.has_missing && random.below(6) == 0;
        column.bins.push_back(static_cast<Bin>(missing ? values : random.below(values)));
      }
    }
    for (float& gradient : gradients.flat()) gradient = static_cast<float>(random.normal());
    for (float& hessian : hessians.flat()) hessian = static_cast<float>(random.uniform(0.1, 1));
    cells.assign(gradients, hessians);
  }

  /// A split's score by the definition, or 0 if a side is too small.
  double score(std::span<const Row> rows, const Split& split, const GrowthOptions& options) const {
    double total = 0;
    for (const bool right : {false, true}) {
      std::vector<Row> side(rows.begin(), rows.end());
      std::erase_if(side, [&](Row row) { return split.goes_right(columns[split.column].bins[row]) != right; });
      if (side.size() < options.min_leaf_rows) return 0;
      for (std::size_t k = 0; k < gradients.columns(); ++k) {
        double gradient = 0;
        double hessian = options.l2;
        for (const Row row : side) {
          gradient += gradients(row, k);
          hessian += hessians(row, k);
        }
        total += std::pow(std::max(std::abs(gradient) - options.l1, 0.0), 2) / hessian;
      }
    }
    return total;
  }

  /// The fall in the penalised loss from a split of a node of a monotone tree, or 0 if a side is too small.
  double bounded_gain(const Grower& grower, std::size_t node, std::span<const Row> rows, const Split& split,
                      const GrowthOptions& options) const {
    const Column& column = columns[split.column];
    std::array<std::vector<Row>, 2> sides;
    for (const Row row : rows) sides.at(split.goes_right(column.bins[row]) ? 1 : 0).push_back(row);
    if (std::min(sides[0].size(), sides[1].size()) < options.min_leaf_rows) return 0;
    const auto is_missing = [&](Row row) { return column.bins[row] == column.values; };
    const bool is_free = std::ranges::all_of(sides[0], is_missing) || std::ranges::all_of(sides[1], is_missing);
    double total = 0;
    for (std::size_t k = 0; k < gradients.columns(); ++k) {
      const auto step_and_loss = [&](std::span<const Row> some) {
        double gradient = 0;
        double hessian = options.l2;
        for (const Row row : some) {
          gradient += gradients(row, k);
          hessian += hessians(row, k);
        }
        const double pull = std::copysign(std::max(std::abs(gradient) - options.l1, 0.0), -gradient);
        const double step = grower.confine(node, k, pull / hessian);
        return std::pair(step, (2 * gradient + hessian * step) * step + 2 * options.l1 * std::abs(step));
      };
      const auto [left, left_loss] = step_and_loss(sides[0]);
      const auto [right, right_loss] = step_and_loss(sides[1]);
      if (is_free || (right - left) * column.direction >= 0)
        total += step_and_loss(rows).second - left_loss - right_loss;
    }
    return total;
  }

  /// The highest `measure` of any split.
  template <class Measure>
  double best_of(const Measure& measure) const {
    double best = 0;
    for (std::uint32_t index = 0; index < columns.size(); ++index) {
      const Column& column = columns[index];
      const auto consider = [&](std::size_t low, std::size_t high) {
        best = std::max(best, measure({0, index, static_cast<Bin>(low), static_cast<Bin>(high)}));
      };
      for (std::size_t bin = 0; bin < column.values; ++bin) {
        consider(bin, column.is_ordered() ? column.values - 1 : bin);
        if (column.is_ordered()) consider(bin + 1, most_bins - 1);
      }
    }
    return best;
  }

  /// Grows a tree, and calls `visit(rows, split)` for each of its splits.
  template <class Visit>
  void grow(const GrowthOptions& options, const Visit& visit) const {
    std::vector<Row> rows(row_count);
    std::iota(rows.begin(), rows.end(), 0);
    Grower grower(columns, cells, options);
    const auto tree = grower.grow({.sampled = rows}, Random(5));
    BOOST_CHECK_EQUAL(tree.size(), 2 * options.leaves - 1);
    for (const TreeNode& node : tree) {
      if (!node.is_leaf()) visit(node.rows.sampled, node.split);
    }
  }

  std::vector<Column> columns;
  Matrix gradients;
  Matrix hessians;
  RowCells cells;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(tree_grower)

BOOST_AUTO_TEST_CASE(every_split_is_the_best_by_brute_force_however_many_histograms_fit) {
  testing::on_each_instruction_set([] {
    for (const std::size_t outputs : {1, 3, 4, 9}) {
      const Sample sample(outputs);
      using Search = SplitFinder::Options;
      for (const Search& search : {Search(), Search{.histograms = 2}, Search{.histograms = 8},
                                   Search{.histograms = 8, .rows_worth_a_histogram = row_count / 3}}) {
        const GrowthOptions options{.leaves = 8, .min_leaf_rows = 4, .l1 = 0.3, .l2 = 0.5, .search = search};
        sample.grow(options, [&](std::span<const Row> rows, const Split& split) {
          const auto score = [&](const Split& any) { return sample.score(rows, any, options); };
          BOOST_CHECK_LT(std::abs(score(split) / sample.best_of(score) - 1), 1e-4);
        });
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(every_split_of_a_monotone_tree_is_the_best_within_its_bounds) {
  for (const std::size_t outputs : {1, 3, 9}) {
    Sample sample(outputs);
    sample.columns.resize(7);
    for (const std::size_t index : {0, 2, 4}) sample.columns[index].direction = 1;
    for (const std::size_t index : {3, 5}) sample.columns[index].direction = -1;
    for (const std::size_t histograms : {0, 12}) {
      const GrowthOptions options{
          .leaves = 12, .min_leaf_rows = 4, .l1 = 0.3, .l2 = 0.5, .search = {.histograms = histograms}};
      testing::on_each_instruction_set([&] {
        std::vector<Row> rows(row_count);
        std::iota(rows.begin(), rows.end(), 0);
        Grower grower(sample.columns, sample.cells, options);
        const auto tree = grower.grow({.sampled = rows}, Random(5));
        BOOST_CHECK_EQUAL(tree.size(), 2 * options.leaves - 1);
        for (std::size_t node = 0; node < tree.size(); ++node) {
          const auto gain = [&](const Split& any) {
            return sample.bounded_gain(grower, node, tree[node].rows.sampled, any, options);
          };
          if (!tree[node].is_leaf()) BOOST_CHECK_LT(std::abs(gain(tree[node].split) / sample.best_of(gain) - 1), 1e-3);
        }
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(random_thresholds_are_the_same_with_and_without_histograms) {
  testing::on_each_instruction_set([] {
    for (const std::size_t outputs : {1, 3, 20}) {
      const Sample sample(outputs);
      const auto splits_with = [&](std::size_t histograms) {
        std::vector<std::size_t> splits;
        sample.grow({.leaves = 10, .min_leaf_rows = 8, .random_thresholds = true, .search = {.histograms = histograms}},
                    [&](std::span<const Row> /*rows*/, const Split& split) {
                      splits.insert(splits.end(), {split.column, split.low, split.high});
                    });
        return splits;
      };
      BOOST_TEST(splits_with(0) == splits_with(10), boost::test_tools::per_element());
    }
  });
}

BOOST_AUTO_TEST_CASE(sweeping_random_cuts_finds_the_splits_that_tallying_rows_does) {
  testing::on_each_instruction_set([] {
    for (const std::size_t outputs : {1, 3, 12}) {
      Sample sample(outputs);
      const std::vector<Column> once = sample.columns;
      sample.columns.insert(sample.columns.end(), once.rbegin(), once.rend());
      sample.columns.insert(sample.columns.end(), once.begin(), once.end());
      const SplitFinder::Options options{.column_fraction = 0.9};
      std::array finders{SplitFinder(sample.columns, sample.cells, options, true),
                         SplitFinder(sample.columns, sample.cells, options, false)};
      const SplitRules rules{.layout = {outputs}, .min_rows = 2, .random_thresholds = true};
      for (std::size_t count = 4; count < row_count; count += count / 3) {
        std::vector<Row> rows(count);
        std::iota(rows.begin(), rows.end(), row_count - count);
        Sums total(sample.cells.layout().width() + overread);
        sample.cells.sum(rows, total.data());
        std::array<Split, 2> found;
        for (std::size_t i = 0; i < 2; ++i) {
          Random random(count);
          finders.at(i).start_tree(random);
          found.at(i) = finders.at(i).find({rules, rows, total.data(), random}, nullptr, 0);
        }
        BOOST_TEST(testing::near(found[0].score, found[1].score, 1e-4));
        // Few rows can be parted alike by several columns.
        if (found[0].column == found[1].column)
          BOOST_TEST((found[0].low == found[1].low && found[0].high == found[1].high));
      }
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::trees
