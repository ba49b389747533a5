#include "estimator/intervals/choose_columns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace adanet::conformal {
namespace {

/// The trees would store a table of its levels, which would be most of their size.
constexpr std::size_t most_levels = 256;

/// Sorts a column's rows into a few cells: its commonest levels, or stretches of its numbers and missing values.
class ColumnCells {
 public:
  ColumnCells(const Feature& feature, ConstView features, std::span<const Row> rows, std::size_t column) {
    if (feature.type == ColumnType::categorical) return;
    // A few rows' values part the rest fairly, whatever their distribution. A missing one parts nothing.
    for (std::size_t i = 0; i < edges_.size(); ++i) edges_[i] = features(rows[i * rows.size() / edges_.size()], column);
  }

  void add(float value, float size) {
    // With no branch, since none could be foreseen. A value that equals an edge, as most of a sparse column's do, is in
    // a cell between those on either side, and a missing one is in the first.
    int index = 0;
    for (const float edge : edges_) index += static_cast<int>(value > edge) + static_cast<int>(value >= edge);
    index += static_cast<int>(!std::isnan(value));
    cells_[index].sum += size;
    ++cells_[index].rows;
  }

  /// The sum of squares that the cells' means explain, plus what is the same for every column.
  double explained() const {
    double total = 0;
    for (const auto& [sum, rows] : cells_) total += rows > 0 ? sum * sum / rows : 0;
    return total;
  }

 private:
  struct Cell {
    double sum = 0;
    double rows = 0;
  };

  static constexpr std::size_t edge_count = 8;

  std::array<float, edge_count> edges_{1, 2, 3, 4, 5, 6, 7, 8};
  std::array<Cell, 2 * edge_count + 2> cells_{};
};

}  // namespace

std::vector<std::int32_t> choose_columns(const Schema& schema, ConstView features, std::span<const Row> rows,
                                         ConstView sizes, std::size_t most) {
  std::vector<std::int32_t> columns;
  for (std::size_t i = 0; i < schema.features.size(); ++i) {
    if (const Feature& feature = schema.features[i]; feature.levels.size() <= most_levels && feature.part != Part::term)
      columns.push_back(static_cast<std::int32_t>(i));
  }
  if (columns.size() <= most) return columns;

  std::vector<ColumnCells> cells;
  for (std::size_t i = 0; i < schema.features.size(); ++i) cells.emplace_back(schema.features[i], features, rows, i);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    float size = 0;  // in logarithms, so that no few rows decide
    for (const float each : sizes.row(i)) size += std::log(each);
    for (const std::int32_t column : columns) cells[column].add(features(rows[i], column), size);
  }
  std::vector<double> explained(cells.size());
  std::ranges::transform(cells, explained.begin(), &ColumnCells::explained);
  std::ranges::stable_sort(columns, std::greater(), [&](std::int32_t column) { return explained[column]; });
  columns.resize(most);
  std::ranges::sort(columns);
  return columns;
}

}  // namespace adanet::conformal
