#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "adanet/graph/graph.h"

namespace adanet {

/// A column, taken by its exact value or by the cell of an even grid that it falls in.
struct GridColumn {
  /// What a missing value is taken as.
  static constexpr float missing = std::numeric_limits<float>::lowest();

  std::int32_t column = 0;
  float origin = 0;
  /// Zero for exact values.
  float cells_per_unit = 0;

  float cell_of(float value) const {
    if (std::isnan(value)) return missing;
    const float cell = cells_per_unit > 0 ? std::floor((value - origin) * cells_per_unit) : value;
    // Some threads read denormal numbers as zero, so all must. −0 becomes 0 too.
    return std::abs(cell) < std::numeric_limits<float>::min() ? 0 : cell;
  }
  auto operator<=>(const GridColumn&) const = default;
};

/// The cells of a few columns, and then zeros.
using Combination = std::array<float, 4>;

/// Numbers combinations from 1, in the order in which they are added.
class CombinationIndex {
 public:
  /// There is room for `most`.
  explicit CombinationIndex(std::size_t most) : slots_(std::bit_ceil(2 * most + 2)) {}

  /// Zero if it was not added.
  std::uint32_t find(const Combination& wanted) const { return slots_[slot_of(wanted)]; }
  std::uint32_t add(const Combination& combination) {
    std::uint32_t& number = slots_[slot_of(combination)];
    if (number == 0) {
      combinations_.push_back(combination);
      number = static_cast<std::uint32_t>(combinations_.size());
    }
    return number;
  }
  const std::vector<Combination>& all() const { return combinations_; }

 private:
  std::size_t slot_of(const Combination& wanted) const {
    using Words = std::array<std::uint64_t, 2>;
    const auto words = std::bit_cast<Words>(wanted);
    const auto stir = [](std::uint64_t bits) { return (bits ^ (bits >> 29U)) * 0x9E3779B97F4A7C15U; };
    const std::size_t last = slots_.size() - 1;
    std::size_t slot = (stir(stir(words[0]) + words[1]) >> 32U) & last;
    while (slots_[slot] != 0 && std::bit_cast<Words>(combinations_[slots_[slot] - 1]) != words)
      slot = (slot + 1) & last;
    return slot;
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Combination> combinations_;
};

/// Up to four columns, and some combinations of their cells.
struct ColumnSet {
  std::vector<GridColumn> columns;
  std::vector<Combination> known;

  Combination combination_of(std::span<const float> row) const {
    Combination cells{};
    for (std::size_t i = 0; i < columns.size(); ++i) cells[i] = columns[i].cell_of(row[columns[i].column]);
    return cells;
  }
};

/// For each set, the position of the row's combination among the known ones, counted from 1, or else 0. A set knows at
/// least one.
Value find_combinations(Value x, std::span<const ColumnSet> sets);

}  // namespace adanet
