#include "subnetworks/trees/growth/direct_search.h"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/growth/direct_search.cpp"
#include <hwy/foreach_target.h>

#include "subnetworks/trees/growth/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

template <class Ops, bool Bounded>
class RowScan {
 public:
  // NOLINTNEXTLINE(*-member-init): `occupied_` is written before it is read
  RowScan(const SplitSearch& search, std::uint32_t index, const Column& column, Ops ops, Sum* scratch)
      : search_(search), column_(column), index_(index), ops_(ops), tallies_(scratch) {}

  HWY_INLINE void improve(StridedBins bins, const RowCells& cells, Split& best) {
    tally(bins, cells);
    if (!column_.is_ordered()) {
      scan_levels(best);
    } else if (occupied_count_ > 0) {
      scan_thresholds(false, best);
      if (missing() > 0) scan_thresholds(true, best);
    }
    for (std::size_t i = 0; i < occupied_count_; ++i) ops_.clear(cell(occupied_[i]));
    ops_.clear(cell(column_.values));
  }

 private:
  HWY_INLINE std::size_t outputs() const { return Ops::has_one_output ? 1 : search_.rules.layout.outputs; }
  HWY_INLINE Sum* cell(std::size_t bin) const { return tallies_ + bin * ops_.width(); }
  HWY_INLINE Sum count(const Sum* sums) const { return sums[2 * outputs()]; }
  HWY_INLINE Sum rows() const { return static_cast<Sum>(search_.rows.size()); }
  HWY_INLINE Sum missing() const { return count(cell(column_.values)); }

  /// Sums the rows by bin, and lists the bins that hold values.
  HWY_INLINE void tally(const StridedBins bins, const RowCells& cells) {
    const std::span<const Row> rows = search_.rows;
    const Sum* row_cells = cells.data();
    const Ops ops = ops_;
    Sum* const tallies = tallies_;
    const auto add = [=](std::size_t row)
                         HWY_ATTR { ops.add(row_cells + row * ops.width(), tallies + bins[row] * ops.width()); };
    std::size_t found = 0;
    if (rows.size() >= column_.values) {
      const std::size_t announced = bins.is_far() ? rows.size() : 0;
      for (std::size_t next = 0; next < rows.size(); ++next) {
        if (next + look_ahead < announced) {
          ops.prefetch(row_cells + rows[next + look_ahead] * ops.width());
          __builtin_prefetch(&bins[rows[next + look_ahead]]);
        }
        add(rows[next]);
      }
      for (std::size_t bin = 0; bin < column_.values; ++bin) {
        occupied_[found] = static_cast<std::uint16_t>(bin);
        found += count(cell(bin)) > 0 ? 1 : 0;
      }
    } else {
      std::array<std::uint64_t, most_bins / 64> seen{};
      for (const Row row : rows) {
        seen[bins[row] / 64] |= std::uint64_t{1} << (bins[row] % 64U);
        add(row);
      }
      for (std::size_t word = 0; word < seen.size(); ++word) {
        for (std::uint64_t bits = seen[word]; bits != 0; bits &= bits - 1) {
          occupied_[found++] = static_cast<std::uint16_t>(64 * word + std::countr_zero(bits));
        }
      }
      if (missing() > 0) --found;
    }
    occupied_count_ = found;
    occupied_[found] = static_cast<std::uint16_t>(column_.values);
  }

  /// The score of parting the rows in `left` from the others, or zero if the rules forbid it.
  HWY_INLINE float score(const Sum* left, float direction) const {
    const SplitRules& rules = search_.rules;
    if (std::min(count(left), rows() - count(left)) < rules.min_rows) return 0;
    constexpr hn::CappedTag<float, Ops::has_one_output ? 1 : Ops::is_wide ? 16 : 4> floats;
    constexpr hn::RebindToSigned<decltype(floats)> integers;
    auto scores = hn::Zero(floats);
    auto left_hessian = hn::Zero(floats);
    auto right_hessian = hn::Zero(floats);
    for (std::size_t k = 0; k < outputs(); k += hn::MaxLanes(floats)) {
      const auto load = [&](const Sum* sums) HWY_ATTR {
        const auto loaded = hn::LoadU(integers, sums + k);
        return Ops::has_one_output ? loaded
                                   : hn::IfThenElseZero(hn::FirstN(integers, std::min(outputs() - k, lanes)), loaded);
      };
      const auto sides =
          sides_of(floats, load(left), load(left + outputs()), load(search_.total), load(search_.total + outputs()));
      if constexpr (Bounded) {
        const auto [lowest, highest, steps] = *search_.bounds;
        scores += sides.gain_within(
            {hn::LoadU(floats, lowest + k), hn::LoadU(floats, highest + k), hn::LoadU(floats, steps + k)},
            hn::Set(floats, direction), rules);
      } else {
        scores += sides.score(rules.l1, rules.l2);
      }
      left_hessian += sides.left_hessian;
      right_hessian += sides.right_hessian;
    }
    const auto total = [&](auto values) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(floats, values)); };
    if (rules.min_hessian > 0 && std::min(total(left_hessian), total(right_hessian)) < rules.min_hessian) return 0;
    return total(scores);
  }

  HWY_INLINE void scan_levels(Split& best) const {
    for (std::size_t i = 0; i < occupied_count_; ++i) {
      const auto bin = static_cast<Bin>(occupied_[i]);
      if (const float found = score(cell(bin), 0); found > best.score) best = {found, index_, bin, bin};
    }
  }

  HWY_INLINE void scan_thresholds(bool with_missing, Split& best) const {
    Sum* left = cell(most_bins);
    const auto consider = [&](std::size_t last_left, std::size_t first_right) HWY_ATTR {
      const float direction = first_right == column_.values ? 0 : column_.direction;
      if (const float found = score(left, direction); found > best.score) {
        const bool missing_go_left = missing() > 0 ? with_missing : 2 * count(left) >= rows();
        best = Cut{last_left, first_right, missing_go_left}.to_split(found, index_, column_);
      }
    };
    if (with_missing) ops_.add(cell(column_.values), left);
    if (search_.rules.random_thresholds) {
      const std::size_t threshold = search_.random_threshold(index_, occupied_[0], occupied_[occupied_count_ - 1]);
      for (std::size_t i = 0; occupied_[i] <= threshold; ++i) ops_.add(cell(occupied_[i]), left);
      consider(threshold, occupied_count_ > 1 ? threshold + 1 : column_.values);
    } else {
      for (std::size_t i = 0; i < occupied_count_; ++i) {
        ops_.add(cell(occupied_[i]), left);
        consider(occupied_[i], occupied_[i + 1]);
      }
    }
    ops_.clear(left);
  }

  const SplitSearch& search_;
  const Column& column_;
  std::uint32_t index_;
  Ops ops_;
  Sum* tallies_;
  /// Ascending, and followed by `Column::values`.
  std::array<std::uint16_t, most_bins + 1> occupied_;
  std::size_t occupied_count_ = 0;
};

template <bool Bounded>
HWY_NOINLINE void scan_rows(const SplitSearch& search, std::uint32_t index, const Column& column, StridedBins bins,
                            const RowCells& cells, Sum* scratch, Split& best) {
  with_cell_ops(cells.layout(), [&](auto ops) HWY_ATTR {
    RowScan<decltype(ops), Bounded>(search, index, column, ops, scratch).improve(bins, cells, best);
  });
}

void search_rows(const SplitSearch& search, std::uint32_t index, const Column& column, StridedBins bins,
                 const RowCells& cells, Sum* scratch, Split& best) {
  if (search.bounds == nullptr) return scan_rows<false>(search, index, column, bins, cells, scratch, best);
  scan_rows<true>(search, index, column, bins, cells, scratch, best);
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(search_rows);

void search_rows(const SplitSearch& search, std::uint32_t index, const Column& column, StridedBins bins,
                 const RowCells& cells, Sum* scratch, Split& best) {
  HWY_DYNAMIC_DISPATCH(search_rows)(search, index, column, bins, cells, scratch, best);
}

}  // namespace adanet::trees
#endif
