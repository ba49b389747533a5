// docs/model-file.md describes these attributes.

#include <bit>
#include <numeric>
#include <unordered_map>

#include "adanet/graph/ops/common.h"
#include "adanet/graph/ops/forest/forms.h"

namespace adanet::forest_forms {
namespace {

using Numbers = std::vector<float>;

/// A column has few distinct thresholds, so they are listed once and each split gives a position among them.
void write_splits(const ForestTables& tables, Attributes& attributes) {
  struct Cuts {
    Numbers values;
    std::unordered_map<std::uint32_t, std::int32_t> positions;
  };
  std::vector<Cuts> columns;
  Integers nodes;
  Integers picks;
  for (const std::int32_t node : tables.nodes) {
    nodes.push_back(ForestTables::is_leaf(node) ? 0 : node + 1);
    if (ForestTables::is_leaf(node)) continue;
    const auto column = static_cast<std::size_t>(ForestTables::column(node));
    if (column >= columns.size()) columns.resize(column + 1);
    Cuts& cuts = columns[column];
    const float threshold = tables.thresholds[picks.size()];
    const auto [pick, is_new] = cuts.positions.try_emplace(std::bit_cast<std::uint32_t>(threshold), cuts.values.size());
    if (is_new) cuts.values.push_back(threshold);
    picks.push_back(pick->second);
  }
  Numbers values;
  Integers counts;
  for (const Cuts& cuts : columns) {
    values.insert(values.end(), cuts.values.begin(), cuts.values.end());
    counts.push_back(static_cast<std::int32_t>(cuts.values.size()));
  }
  attributes.set("nodes", std::move(nodes));
  attributes.set("cuts", std::move(values));
  attributes.set("cut_counts", std::move(counts));
  attributes.set("split_cuts", std::move(picks));
}

/// Rows that leaves share come first, the commonest at the top. Every other leaf takes the next row after those.
void write_leaves(const ForestTables& tables, Attributes& attributes) {
  const ConstView rows{tables.leaves.data(), tables.leaves.size() / tables.base.size(), tables.base.size()};
  Integers reached;
  Integers uses(rows.rows);
  for (const std::int32_t node : tables.nodes) {
    if (ForestTables::is_leaf(node)) ++uses[reached.emplace_back(ForestTables::leaf_row(node))];
  }
  Integers shared;
  // A single value takes no more room than a reference to it.
  for (std::size_t row = 0; rows.columns > 1 && row < rows.rows; ++row) {
    if (uses[row] > 1) shared.push_back(static_cast<std::int32_t>(row));
  }
  std::ranges::stable_sort(shared, std::greater(), [&](std::int32_t row) { return uses[row]; });

  Numbers values;
  const auto append = [&](std::int32_t row) {
    values.insert(values.end(), rows.row(row).begin(), rows.row(row).end());
  };
  Integers codes(rows.rows);
  for (std::size_t i = 0; i < shared.size(); ++i) {
    append(shared[i]);
    codes[shared[i]] = static_cast<std::int32_t>(i + 1);
  }
  for (std::int32_t& leaf : reached) {
    if (codes[leaf] == 0) append(leaf);
    leaf = codes[leaf];
  }
  attributes.set("leaves", std::move(values));
  attributes.set("leaf_rows", shared.empty() ? Integers() : std::move(reached));
}

void read_splits(const Attributes& attributes, ForestTables& tables) {
  const auto& cuts = attributes.get<Numbers>("cuts");
  const auto& counts = attributes.get<Integers>("cut_counts");
  const auto& picks = attributes.get<Integers>("split_cuts");
  std::vector<std::int64_t> firsts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), firsts.begin(), std::int64_t{0});
  for (const std::int32_t node : attributes.get<Integers>("nodes")) {
    tables.nodes.push_back(node <= 0 ? ForestTables::leaf(0) : node - 1);
    if (node <= 0) continue;
    const auto column = static_cast<std::size_t>(ForestTables::column(node - 1));
    require(column < counts.size() && tables.thresholds.size() < picks.size(), "expected a threshold for each split");
    const std::int64_t cut = firsts[column] + picks[tables.thresholds.size()];
    require(cut >= 0 && cut < std::ssize(cuts), "a split has no threshold");
    tables.thresholds.push_back(cuts[cut]);
  }
}

void read_leaves(const Attributes& attributes, ForestTables& tables) {
  const auto& codes = attributes.get<Integers>("leaf_rows");
  const auto leaves = std::ranges::count_if(tables.nodes, ForestTables::is_leaf);
  require(codes.empty() || std::ssize(codes) == leaves, "expected a row for each leaf");
  std::int32_t next_row = codes.empty() ? 0 : std::ranges::max(codes);
  require(next_row >= 0 && next_row <= leaves, "a leaf has no values");
  auto code = codes.begin();
  for (std::int32_t& node : tables.nodes) {
    if (!ForestTables::is_leaf(node)) continue;
    const std::int32_t shared = codes.empty() ? 0 : *code++;
    node = ForestTables::leaf(shared > 0 ? shared - 1 : next_row++);
  }
  tables.leaves = attributes.get<Numbers>("leaves");
}

}  // namespace

Attributes to_attributes(const ForestTables& tables) {
  Attributes attributes{{"base", tables.base}};
  write_splits(tables, attributes);
  write_leaves(tables, attributes);
  return attributes;
}

ForestTables from_attributes(const Attributes& attributes) {
  ForestTables tables{.base = attributes.get<Numbers>("base")};
  read_splits(attributes, tables);
  read_leaves(attributes, tables);
  return tables;
}

}  // namespace adanet::forest_forms
