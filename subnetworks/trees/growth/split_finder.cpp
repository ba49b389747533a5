#include "subnetworks/trees/growth/split_finder.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "adanet/base/parallel.h"
#include "subnetworks/trees/growth/direct_search.h"
#include "subnetworks/trees/growth/row_lists.h"

namespace adanet::trees {
namespace {

constexpr std::size_t histogram_budget_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_shards = 16;

std::size_t share_of(std::size_t count, double fraction) {
  const auto rounded = static_cast<std::size_t>(std::lround(static_cast<double>(count) * fraction));
  return std::min(count, std::max<std::size_t>(rounded, 1));
}

/// Moves a random `count` of the values to the front.
void draw(std::span<std::uint32_t> values, std::size_t count, Random& random) {
  if (count == values.size()) return;
  for (std::size_t i = 0; i < count; ++i) std::swap(values[i], values[i + random.below(values.size() - i)]);
}

}  // namespace

SplitFinder::SplitFinder(std::span<const Column> columns, const RowCells& cells, const Options& options, bool may_sweep)
    : columns_(columns),
      cells_(cells),
      tree_column_count_(share_of(columns.size(), options.column_fraction)),
      split_column_count_(share_of(tree_column_count_, options.split_column_fraction)),
      bins_(columns, cells.rows()),
      order_(columns.size()),
      offsets_(columns.size()),
      scratch_(1, Sums(scratch_size(cells.layout()))),
      column_bests_(columns.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  // A band costs about as much as tallying one column, however few of its columns a node wants.
  if (may_sweep && RandomCuts::suits(cells) && tree_column_count_ <= Band::width * split_column_count_)
    cuts_.emplace(columns, cells);
  std::vector<std::size_t> sizes;
  for (const Column& column : columns) sizes.push_back(is_swept(column) ? 0 : padded_size(column));
  std::ranges::sort(sizes, std::greater());
  for (std::size_t i = 0; i < tree_column_count_; ++i) histogram_size_ += sizes[i] * cells.layout().channels();
  if (histogram_size_ > 0) {
    most_histograms_ = std::min(options.histograms, histogram_budget_bytes / (histogram_size_ * sizeof(Sum)));
  }
}

std::size_t SplitFinder::bytes(std::size_t columns, std::size_t rows, CellLayout layout, const Options& options) {
  const std::size_t histogram = share_of(columns, options.column_fraction) * most_bins * layout.channels();
  return std::min(options.histograms * histogram * sizeof(Sum), histogram_budget_bytes) +
         most_shards * scratch_size(layout) * sizeof(Sum) + BinReader::bytes(columns, rows) +
         rows * (columns + Band::width);
}

void SplitFinder::start_tree(Random& random) {
  draw(order_, tree_column_count_, random);
  std::ranges::sort(std::span(order_).first(tree_column_count_));
  std::size_t offset = 0;
  parts_.clear();
  for (const std::uint32_t index : std::span(order_).first(tree_column_count_)) {
    if (is_swept(columns_[index])) continue;
    parts_.push_back({&columns_[index], offset});
    offsets_[index] = offset;
    offset += padded_size(columns_[index]) * cells_.layout().channels();
  }
  if (cuts_) cuts_->start_tree(std::span(order_).first(tree_column_count_));
  free_.clear();
  for (Sums& histogram : histograms_) free_.push_back(histogram.data());
}

/// Calls `task(i, scratch)` for each i below `count`, on several threads if there are enough `updates` of cells.
template <class Task>
void SplitFinder::run_shards(std::size_t count, std::size_t updates, const Task& task) {
  constexpr std::size_t sums_worth_sharing = 400'000;  // about 50 µs
  const std::size_t shards = updates * cells_.layout().width() < sums_worth_sharing ? 1 : std::min(count, most_shards);
  const auto run = [&](std::size_t shard) {
    for (std::size_t i = shard; i < count; i += shards) task(i, scratch_[shard].data());
  };
  if (shards == 1) return run(0);
  while (scratch_.size() < shards) scratch_.emplace_back(scratch_size(cells_.layout()));
  parallel_for(shards, std::cref(run));
}

/// A small node's time goes on its tallies, which short passes keep in the fastest cache. A large node's goes on
/// fetching rows, so it gets as few passes as keep the threads busy. Sums are exact, so no result depends on this.
std::size_t SplitFinder::pass_count(std::size_t rows) const {
  constexpr std::size_t large_node = 4096;
  const auto passes_of = [&](std::size_t columns) { return (parts_.size() + columns - 1) / columns; };
  const std::size_t most = passes_of(columns_per_sweep(cells_.layout().width()));
  if (rows < large_node) return most;
  return std::clamp(thread_count(), passes_of(columns_per_pass(cells_.layout().width())), most);
}

// Each thread takes its own rows, so that none is fetched from memory twice.
void SplitFinder::build_in_shards(std::span<const Row> rows, std::size_t shards, Sum* histogram, Sum* remainder) {
  while (scratch_.size() < shards) scratch_.emplace_back(scratch_size(cells_.layout()));
  while (shard_histograms_.size() + 1 < shards) shard_histograms_.emplace_back(histogram_size_);
  const std::size_t passes = (parts_.size() - 1) / columns_per_pass(cells_.layout().width()) + 1;
  parallel_for(shards, [&](std::size_t i) {
    const std::size_t first = i * rows.size() / shards;
    const std::span<const Row> own = rows.subspan(first, (i + 1) * rows.size() / shards - first);
    Sum* const sums = i == 0 ? histogram : shard_histograms_[i - 1].data();
    for (std::size_t pass = 0; pass < passes; ++pass)
      build_histogram({cells_, own, even_share(parts_, pass, passes), sums, nullptr, scratch_[i].data()});
  });
  const HistogramPart& last = parts_.back();
  const std::size_t used = last.offset + padded_size(*last.column) * cells_.layout().channels();
  constexpr std::size_t block = 16384;
  parallel_blocks(used, block, [&](std::size_t first, std::size_t count) {
    Sum* const sums = histogram + first;
    for (const Sums& more : std::span(shard_histograms_).first(shards - 1))
      std::transform(sums, sums + count, &more[first], sums, std::plus());
    if (remainder != nullptr)
      std::transform(remainder + first, remainder + first + count, sums, remainder + first, std::minus());
  });
}

Sum* SplitFinder::build(std::span<const Row> rows, Sum* remainder) {
  if (parts_.empty()) return nullptr;
  if (free_.empty()) {
    if (histograms_.size() == most_histograms_) return nullptr;
    free_.push_back(histograms_.emplace_back(histogram_size_).data());
  }
  Sum* histogram = free_.back();
  free_.pop_back();
  for (HistogramPart& part : parts_) part.bins = bins_.for_node(part.column - columns_.data(), rows.size());
  const std::size_t spare_histograms = histogram_budget_bytes / (histogram_size_ * sizeof(Sum));
  if (const std::size_t shards = shards_for(rows.size()); shards > 1 && shards <= spare_histograms) {
    build_in_shards(rows, shards, histogram, remainder);
    return histogram;
  }
  const std::size_t passes = pass_count(rows.size());
  run_shards(passes, rows.size() * parts_.size(), [&](std::size_t pass, Sum* scratch) {
    build_histogram({cells_, rows, even_share(parts_, pass, passes), histogram, remainder, scratch});
  });
  return histogram;
}

void SplitFinder::release(Sum* histogram) {
  if (histogram != nullptr) free_.push_back(histogram);
}

void SplitFinder::sum(std::span<const Row> rows, const Sum* histogram, Sum* total) const {
  const auto ordered =
      std::ranges::find_if(parts_, [](const HistogramPart& part) { return part.column->is_ordered(); });
  if (histogram == nullptr || ordered == parts_.end()) return cells_.sum(rows, total);
  const std::size_t size = padded_size(*ordered->column);
  for (std::size_t channel = 0; channel < cells_.layout().width(); ++channel)
    total[channel] = channel < cells_.layout().channels() ? histogram[ordered->offset + (channel + 1) * size - 1] : 0;
}

Split SplitFinder::find(const SplitSearch& search, const Sum* histogram, float floor) {
  Split best{.score = floor};
  Random random = search.random;
  if (cuts_) cuts_->start_node();
  // A sample of columns that cannot split the node must not end its growth, so another is drawn.
  for (auto untried = std::span(order_).first(tree_column_count_); !untried.empty() && best.score == floor;) {
    const std::size_t count = std::min(split_column_count_, untried.size());
    draw(untried, count, random);
    search_columns(search, untried.first(count), histogram, best);
    untried = untried.subspan(count);
  }
  return best;
}

void SplitFinder::search_columns(const SplitSearch& search, std::span<const std::uint32_t> indices,
                                 const Sum* histogram, Split& best) {
  if (cuts_) cuts_->search(search, indices, best);
  if (parts_.empty()) return;
  if (histogram != nullptr) {
    for (const std::uint32_t i : indices) {
      if (!is_swept(columns_[i])) search_histogram(search, i, columns_[i], histogram + offsets_[i], best);
    }
    return;
  }
  run_shards(indices.size(), search.rows.size() * indices.size(), [&](std::size_t i, Sum* scratch) {
    Split found = best;
    const std::uint32_t index = indices[i];
    if (!is_swept(columns_[index]))
      search_rows(search, index, columns_[index], bins_.for_node(index, search.rows.size()), cells_, scratch, found);
    column_bests_[i] = found;
  });
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (column_bests_[i].score > best.score) best = column_bests_[i];
  }
}

}  // namespace adanet::trees
