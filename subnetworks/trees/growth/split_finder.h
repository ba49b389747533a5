#pragma once

#include <optional>
#include <span>
#include <vector>

#include "adanet/base/archive.h"
#include "subnetworks/trees/growth/histogram.h"
#include "subnetworks/trees/growth/random_cuts.h"

namespace adanet::trees {

/// Finds nodes' best splits. It owns the histograms, samples the columns and shares large nodes between threads.
class SplitFinder {
 public:
  struct Options {
    /// The shares of the columns that a tree may use, and of those that a node looks at.
    double column_fraction = 1;
    double split_column_fraction = 1;
    /// The most histograms in use at once. Fewer are granted if they are large.
    std::size_t histograms = 0;
    /// Below this many rows, visiting the rows is faster than visiting all the bins.
    std::size_t rows_worth_a_histogram = 16;
  };

  /// `may_sweep` allows `RandomCuts`, and so needs random thresholds and no monotone column.
  SplitFinder(std::span<const Column> columns, const RowCells& cells, const Options& options, bool may_sweep);

  /// About how much memory a finder takes.
  static std::size_t bytes(std::size_t columns, std::size_t rows, CellLayout layout, const Options& options);

  /// Draws a tree's columns, and takes back all histograms.
  void start_tree(Random& random);

  /// Each tree's draw goes on from the order that the one before left.
  void archive(Archive& state) { state.field("order", order_); }

  /// A histogram of these rows, which are also taken out of `remainder` if that is set. Null if all are in use.
  Sum* build(std::span<const Row> rows, Sum* remainder);
  void release(Sum* histogram);
  /// Writes the cell of these rows together. Their `histogram`, which may be null, saves reading them.
  void sum(std::span<const Row> rows, const Sum* histogram, Sum* total) const;

  /// The best split among a sample of the tree's columns, or a score of `floor` if no column has a higher one.
  /// `histogram` may be null.
  Split find(const SplitSearch& search, const Sum* histogram, float floor);

 private:
  void search_columns(const SplitSearch& search, std::span<const std::uint32_t> indices, const Sum* histogram,
                      Split& best);
  bool is_swept(const Column& column) const { return cuts_ && column.is_ordered(); }
  std::size_t pass_count(std::size_t rows) const;
  void build_in_shards(std::span<const Row> rows, std::size_t shards, Sum* histogram, Sum* remainder);
  template <class Task>
  void run_shards(std::size_t count, std::size_t updates, const Task& task);

  std::span<const Column> columns_;
  const RowCells& cells_;
  std::size_t tree_column_count_;
  std::size_t split_column_count_;
  /// If set, it searches the ordered columns, and histograms have only the others.
  std::optional<RandomCuts> cuts_;
  BinReader bins_;
  std::size_t most_histograms_ = 0;
  std::size_t histogram_size_ = 0;

  /// A permutation of the columns, which starts with the tree's.
  std::vector<std::uint32_t> order_;
  /// The tree's columns in ascending order, so that a pass reads neighbouring bins.
  std::vector<HistogramPart> parts_;
  /// By column: where its part starts.
  std::vector<std::size_t> offsets_;
  std::vector<Sums> histograms_;
  std::vector<Sum*> free_;
  /// One for each shard.
  std::vector<Sums> scratch_;
  /// For each shard of rows but the first.
  std::vector<Sums> shard_histograms_;
  std::vector<Split> column_bests_;
};

}  // namespace adanet::trees
