#include "subnetworks/trees/growth/random_cuts.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "adanet/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/growth/random_cuts.cpp"
#include <hwy/foreach_target.h>

#include "subnetworks/trees/growth/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

using Lanes = std::array<Sum, Band::width>;
/// For each channel of the cells.
using Channels = std::array<Lanes, 2 * RandomCuts::most_outputs + 1>;

void pack_band(std::span<const Column> columns, std::size_t rows, Band& band) {
  constexpr hn::ScalableTag<Bin> bytes;
  constexpr std::size_t block = 64;
  std::array<const Column*, Band::width> sources{};
  for (std::size_t i = 0; i < Band::width; ++i) sources[i] = &columns[band.columns[i]];
  const auto missing_of = [&](std::size_t i) { return static_cast<Bin>(sources[i]->values); };
  std::size_t row = 0;
  // Interleaving bytes makes a word of four columns, and interleaving those words makes a row.
  for (alignas(64) std::array<std::array<Sum, block>, 4> words; row + block <= rows; row += block) {
    for (std::size_t at = 0; at < block; at += hn::MaxLanes(bytes)) {
      const auto load = [&](std::size_t i) HWY_ATTR {
        const auto bins = hn::LoadU(bytes, sources[i]->bins.data() + row + at);
        return hn::Or(bins, hn::VecFromMask(bytes, hn::Eq(bins, hn::Set(bytes, missing_of(i)))));
      };
      for (std::size_t i = 0; i < Band::width; i += 4) {
        hn::StoreInterleaved4(load(i), load(i + 1), load(i + 2), load(i + 3), bytes,
                              reinterpret_cast<Bin*>(&words[i / 4][at]));
      }
    }
    for (std::size_t at = 0; at < block; at += lanes) {
      const auto load = [&](std::size_t i) HWY_ATTR { return hn::Load(sum_tag, &words[i][at]); };
      hn::StoreInterleaved4(load(0), load(1), load(2), load(3), sum_tag,
                            reinterpret_cast<Sum*>(&band.bins[(row + at) * Band::width]));
    }
  }
  for (; row < rows; ++row) {
    for (std::size_t i = 0; i < Band::width; ++i)
      band.bins[row * Band::width + i] = sources[i]->bins[row] == missing_of(i) ? Band::missing : sources[i]->bins[row];
  }
}

/// Where a column has no value, its threshold is above its highest bin. Returns whether any value is missing.
bool draw_thresholds(const SplitSearch& search, Band& band) {
  constexpr hn::CappedTag<Bin, Band::width> bytes;
  const std::span<const Row> rows = search.rows;
  std::array<Bin, Band::width> lowest{};
  std::array<Bin, Band::width> past_highest{};
  const bool has_missing = band.has_missing;
  bool any_missing = false;
  for (std::size_t at = 0; at < Band::width; at += hn::MaxLanes(bytes)) {
    const Bin* bins = band.bins.data() + at;
    auto low = hn::Set(bytes, Band::missing);
    auto high = hn::Zero(bytes);
    auto top = hn::Zero(bytes);
    const auto take = [&](std::size_t row, std::size_t other) HWY_ATTR {
      const auto first = hn::LoadU(bytes, bins + row * Band::width);
      const auto second = hn::LoadU(bytes, bins + other * Band::width);
      low = hn::Min(low, hn::Min(first, second));
      top = hn::Max(top, hn::Max(first, second));
      if (has_missing) high = hn::Max(high, hn::Max(first + hn::Set(bytes, 1), second + hn::Set(bytes, 1)));
    };
    // Rows go in pairs, so that only every other one waits for the one before.
    take(rows.back(), rows.back());
    for (std::size_t i = 1; i < rows.size(); i += 2) take(rows[i - 1], rows[i]);
    hn::StoreU(low, bytes, &lowest[at]);
    hn::StoreU(has_missing ? high : top + hn::Set(bytes, 1), bytes, &past_highest[at]);
    any_missing = any_missing || !hn::AllFalse(bytes, hn::Eq(top, hn::Set(bytes, Band::missing)));
  }
  const std::uint32_t seed = search.seed();
  for (std::size_t i = 0; i < Band::width; ++i) {
    band.cuts.highest[i] = past_highest[i] - 1;
    const auto range = static_cast<std::uint32_t>(std::max(past_highest[i] - 1 - lowest[i], 0));
    band.cuts.thresholds[i] = lowest[i] + static_cast<Sum>(draw_for(band.columns[i], seed) * range >> 16U);
  }
  return any_missing;
}

/// Sums `Count` channels from `channel` on, over the rows whose bins are above each column's bound.
template <std::size_t Count = 9>
void sum_above(const RowCells& cells, std::span<const Row> rows, const Band& band, const Lanes& bounds,
               std::size_t channel, Channels& totals) {
  if constexpr (Count > 1) {
    if (channel + Count > cells.layout().channels())
      return sum_above<Count - 1>(cells, rows, band, bounds, channel, totals);
  }
  // Few channels need two sets of sums, or each row would wait for the one before.
  constexpr std::size_t sets = Count <= 5 ? 2 : 1;
  constexpr hn::Rebind<Bin, SumTag> bin_tag;
  const std::size_t width = cells.layout().width();
  const Sum* first_cell = cells.data() + channel;
  for (std::size_t at = 0; at < Band::width; at += lanes) {
    const Bin* bins = band.bins.data() + at;
    const SumVector bound = hn::LoadU(sum_tag, &bounds[at]);
    SumVector sums[sets][Count];  // std::array drops a vector type's alignment
    for (auto& set : sums) std::fill_n(set, Count, hn::Zero(sum_tag));
    const auto add = [&](std::size_t row, SumVector* set) HWY_ATTR {
      const auto above = hn::Gt(hn::PromoteTo(sum_tag, hn::LoadU(bin_tag, bins + row * Band::width)), bound);
#pragma GCC unroll 9
      for (std::size_t i = 0; i < Count; ++i)
        set[i] += hn::IfThenElseZero(above, hn::Set(sum_tag, first_cell[row * width + i]));
    };
    std::size_t next = 0;
    for (; next + sets <= rows.size(); next += sets) {
      add(rows[next], sums[0]);
      if constexpr (sets > 1) add(rows[next + 1], sums[1]);
    }
    if (next < rows.size()) add(rows[next], sums[0]);
#pragma GCC unroll 9
    for (std::size_t i = 0; i < Count; ++i)
      hn::StoreU(sets > 1 ? sums[0][i] + sums[sets - 1][i] : sums[0][i], sum_tag, &totals[channel + i][at]);
  }
  if (channel + Count < cells.layout().channels()) sum_above(cells, rows, band, bounds, channel + Count, totals);
}

/// The scores of splits whose left sides have the sums that `left` gives, and zero where the rules forbid them.
template <class Left>
HWY_INLINE Vector scores_of(const SplitSearch& search, const Left& left) {
  const SplitRules& rules = search.rules;
  const std::size_t outputs = rules.layout.outputs;
  Vector scores = hn::Zero(tag);
  Vector left_hessian = hn::Zero(tag);
  Vector right_hessian = hn::Zero(tag);
  for (std::size_t k = 0; k < outputs; ++k) {
    const auto sides = sides_of(tag, left(k), left(outputs + k), hn::Set(sum_tag, search.total[k]),
                                hn::Set(sum_tag, search.total[outputs + k]));
    scores += sides.score(rules.l1, rules.l2);
    left_hessian += sides.left_hessian;
    right_hessian += sides.right_hessian;
  }
  const SumVector fewer = hn::Min(left(2 * outputs), hn::Set(sum_tag, search.total[2 * outputs]) - left(2 * outputs));
  const auto enough_rows = hn::RebindMask(tag, hn::Gt(fewer, hn::Set(sum_tag, rules.min_rows - 1)));
  return hn::IfThenElseZero(
      hn::And(enough_rows, hn::Ge(hn::Min(left_hessian, right_hessian), splat(rules.min_hessian))), scores);
}

void sweep_band(const SplitSearch& search, const RowCells& cells, Band& band) {
  const bool any_missing = draw_thresholds(search, band);
  Channels right;  // NOLINT(*-member-init): written before they are read
  Channels missing;
  sum_above(cells, search.rows, band, band.cuts.thresholds, 0, right);
  if (any_missing) {
    Lanes bounds;
    bounds.fill(Band::missing - 1);
    sum_above(cells, search.rows, band, bounds, 0, missing);
  }
  const std::size_t count = cells.layout().count_channel();
  for (std::size_t at = 0; at < Band::width; at += lanes) {
    const auto left = [&](std::size_t channel) HWY_ATTR {
      return hn::Set(sum_tag, search.total[channel]) - hn::LoadU(sum_tag, &right[channel][at]);
    };
    Vector scores = scores_of(search, left);
    // Where the node has no missing value, those of new rows follow the larger side.
    auto go_left = hn::Gt(left(count) + left(count), hn::Set(sum_tag, search.total[count] - 1));
    if (any_missing) {
      const auto absent = [&](std::size_t channel) HWY_ATTR { return hn::LoadU(sum_tag, &missing[channel][at]); };
      const Vector joined =
          scores_of(search, [&](std::size_t channel) HWY_ATTR { return left(channel) + absent(channel); });
      const auto has_none = hn::Eq(absent(count), hn::Zero(sum_tag));
      go_left = hn::Or(hn::And(has_none, go_left), hn::RebindMask(sum_tag, hn::Gt(joined, scores)));
      const auto has_values = hn::Lt(absent(count), hn::Set(sum_tag, search.total[count]));
      scores = hn::IfThenElseZero(hn::RebindMask(tag, has_values), hn::Max(scores, joined));
    }
    hn::StoreU(scores, tag, &band.cuts.scores[at]);
    hn::StoreU(hn::VecFromMask(sum_tag, go_left), sum_tag, &band.cuts.missing_go_left[at]);
  }
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(pack_band);
HWY_EXPORT(sweep_band);

namespace {

/// Calls `task` for each band, on several threads if that is worth their start.
template <class Task>
void for_each_band(std::span<Band* const> bands, std::size_t rows, const Task& task) {
  constexpr std::size_t rows_worth_sharing = 50'000;  // about 50 µs
  if (bands.size() > 1 && bands.size() * rows >= rows_worth_sharing)
    return parallel_for(bands.size(), [&](std::size_t i) { task(*bands[i]); });
  for (Band* band : bands) task(*band);
}

}  // namespace

void RandomCuts::start_tree(std::span<const std::uint32_t> indices) {
  const auto is_ordered = [this](std::uint32_t index) { return columns_[index].is_ordered(); };
  if (std::ranges::equal(packed_, indices | std::views::filter(is_ordered))) return;
  packed_.clear();
  std::ranges::copy_if(indices, std::back_inserter(packed_), is_ordered);
  due_.clear();
  bands_.resize(std::max(bands_.size(), (packed_.size() + Band::width - 1) / Band::width));
  for (std::uint32_t place = 0; place < packed_.size(); ++place) {
    const std::uint32_t index = packed_[place];
    Band& band = bands_[place / Band::width];
    if (place % Band::width == 0) {
      band.bins.resize(cells_.rows() * Band::width);
      band.columns.fill(index);
      band.has_missing = false;
      due_.push_back(&band);
    }
    band.columns[place % Band::width] = index;
    band.has_missing = band.has_missing || columns_[index].has_missing;
    places_[index] = place;
  }
  for_each_band(due_, cells_.rows(),
                [this](Band& band) { HWY_DYNAMIC_DISPATCH(pack_band)(columns_, cells_.rows(), band); });
}

void RandomCuts::start_node() {
  for (Band& band : bands_) band.is_swept = false;
}

void RandomCuts::search(const SplitSearch& search, std::span<const std::uint32_t> indices, Split& best) {
  due_.clear();
  for (const std::uint32_t index : indices) {
    if (!columns_[index].is_ordered()) continue;
    if (Band& band = bands_[places_[index] / Band::width]; !std::exchange(band.is_swept, true)) due_.push_back(&band);
  }
  for_each_band(due_, search.rows.size(), [&](Band& band) { HWY_DYNAMIC_DISPATCH(sweep_band)(search, cells_, band); });
  for (const std::uint32_t index : indices) {
    const Column& column = columns_[index];
    if (!column.is_ordered()) continue;
    const Band::Cuts& cuts = bands_[places_[index] / Band::width].cuts;
    const std::size_t lane = places_[index] % Band::width;
    if (!(cuts.scores[lane] > best.score)) continue;
    const auto threshold = static_cast<std::size_t>(cuts.thresholds[lane]);
    const std::size_t next = cuts.highest[lane] > cuts.thresholds[lane] ? threshold + 1 : column.values;
    best = Cut{threshold, next, cuts.missing_go_left[lane] != 0}.to_split(cuts.scores[lane], index, column);
  }
}

}  // namespace adanet::trees
#endif
