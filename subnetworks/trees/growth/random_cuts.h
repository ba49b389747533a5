#pragma once

#include <array>
#include <span>
#include <vector>

#include "subnetworks/trees/growth/split.h"

namespace adanet::trees {

/// Sixteen ordered columns, whose bins lie together for each row. A missing value has the last of all bins.
struct Band {
  static constexpr std::size_t width = 16;
  static constexpr Bin missing = most_bins - 1;

  std::vector<Bin, CacheAligned<Bin>> bins;
  /// Spare lanes repeat the first.
  std::array<std::uint32_t, width> columns{};
  bool has_missing = false;

  /// For the node in hand, each column's cut and its score.
  struct Cuts {
    std::array<float, width> scores{};
    std::array<Sum, width> thresholds{};
    std::array<Sum, width> highest{};
    std::array<Sum, width> missing_go_left{};
  } cuts;
  bool is_swept = false;
};

/// With one threshold for each column, a histogram is mostly waste. This puts a row to sixteen columns' thresholds at
/// once, and finds the splits that a histogram would. It knows nothing of monotone columns.
class RandomCuts {
 public:
  /// A histogram adds all of a row's outputs at once.
  static constexpr std::size_t most_outputs = 12;

  /// It reads the rows of both of a node's children, and a histogram those of the smaller alone. So it is the faster
  /// only while they stay in the cache.
  static bool suits(const RowCells& cells) {
    constexpr std::size_t most_rows_for_each_output = 32'000;
    const std::size_t outputs = cells.layout().outputs;
    return outputs <= most_outputs && cells.rows() <= most_rows_for_each_output * outputs;
  }

  RandomCuts(std::span<const Column> columns, const RowCells& cells)
      : columns_(columns), cells_(cells), places_(columns.size()) {}

  /// Takes the ordered ones of a tree's columns.
  void start_tree(std::span<const std::uint32_t> indices);
  void start_node();
  /// Replaces `best` if any ordered one of these columns has a higher-scoring split.
  void search(const SplitSearch& search, std::span<const std::uint32_t> indices, Split& best);

 private:
  std::span<const Column> columns_;
  const RowCells& cells_;
  /// The tree's, and for each of all the columns its position among those.
  std::vector<std::uint32_t> packed_;
  std::vector<std::uint32_t> places_;
  std::vector<Band> bands_;
  std::vector<Band*> due_;
};

}  // namespace adanet::trees
