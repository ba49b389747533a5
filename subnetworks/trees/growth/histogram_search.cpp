#include <algorithm>
#include <array>

#include "subnetworks/trees/growth/histogram.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/growth/histogram_search.cpp"
#include <hwy/foreach_target.h>

#include "subnetworks/trees/growth/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

template <bool OneOutput, bool Bounded>
class ColumnScan {
 public:
  ColumnScan(const SplitSearch& search, std::uint32_t index, const Column& column, const Sum* sums)
      : search_(search),
        column_(column),
        index_(index),
        sums_(sums),
        size_(padded_size(column)),
        counts_(sums + 2 * outputs() * size_),
        rows_(static_cast<Sum>(search.rows.size())),
        missing_(column.has_missing ? rows_ - counts_[column.values - 1] : 0) {}

  HWY_INLINE void improve(Split& best) const {
    if (!search_.rules.random_thresholds || !column_.is_ordered()) {
      scan<false>(best);
      if (missing_ > 0) scan<true>(best);
    } else if (missing_ < rows_) {
      const std::size_t bin = search_.random_threshold(index_, first_reaching(1), first_reaching(rows_ - missing_));
      try_one<false>(bin, best);
      if (missing_ > 0) try_one<true>(bin, best);
    }
  }

 private:
  HWY_INLINE std::size_t outputs() const { return OneOutput ? 1 : search_.rules.layout.outputs; }

  /// The first bin whose running count is at least `count`, or `values` if there is none.
  HWY_INLINE std::size_t first_reaching(Sum count) const {
    std::size_t below = 0;
    for (std::size_t bin = 0; bin < size_; bin += lanes) {
      below += hn::CountTrue(sum_tag, hn::Lt(hn::Load(sum_tag, counts_ + bin), hn::Set(sum_tag, count)));
    }
    return std::min(below, column_.values);
  }

  template <bool WithMissing>
  HWY_INLINE SumVector left_sums(std::size_t channel, std::size_t bin) const {
    const Sum* sums = sums_ + channel * size_;
    if constexpr (!WithMissing) return hn::Load(sum_tag, sums + bin);
    return hn::Load(sum_tag, sums + bin) + hn::Set(sum_tag, search_.total[channel] - sums[column_.values - 1]);
  }

  HWY_INLINE Allowed<kernels::HWY_NAMESPACE::Tag> allowed(std::size_t output) const {
    const StepBounds& bounds = *search_.bounds;
    return {splat(bounds.lowest[output]), splat(bounds.highest[output]), splat(bounds.steps[output])};
  }

  /// A split that parts only the missing values from the others has none.
  template <bool WithMissing>
  HWY_INLINE Vector directions_at(SumVector left_rows) const {
    if constexpr (WithMissing) return splat(column_.direction);
    const auto only_missing_go_right = hn::Eq(left_rows, hn::Set(sum_tag, rows_ - missing_));
    return hn::IfThenZeroElse(hn::RebindMask(tag, only_missing_go_right), splat(column_.direction));
  }

  /// The scores of the splits at a vector of bins, and zero for those that the rules forbid.
  template <bool WithMissing>
  HWY_INLINE Vector scores_at(std::size_t bin) const {
    const SplitRules& rules = search_.rules;
    const SumVector left_rows = left_sums<WithMissing>(2 * outputs(), bin);
    const auto enough_rows =
        hn::Gt(hn::Min(left_rows, hn::Set(sum_tag, rows_) - left_rows), hn::Set(sum_tag, rules.min_rows - 1));
    if (!OneOutput && hn::AllFalse(sum_tag, enough_rows)) return hn::Zero(tag);
    Vector scores = hn::Zero(tag);
    Vector left_hessian = hn::Zero(tag);
    Vector right_hessian = hn::Zero(tag);
    for (std::size_t k = 0; k < outputs(); ++k) {
      const auto sides = sides_of(tag, left_sums<WithMissing>(k, bin), left_sums<WithMissing>(outputs() + k, bin),
                                  hn::Set(sum_tag, search_.total[k]), hn::Set(sum_tag, search_.total[outputs() + k]));
      const Vector score = Bounded ? sides.gain_within(allowed(k), directions_at<WithMissing>(left_rows), rules)
                                   : sides.score(rules.l1, rules.l2);
      scores = OneOutput ? score : scores + score;
      left_hessian = OneOutput ? sides.left_hessian : left_hessian + sides.left_hessian;
      right_hessian = OneOutput ? sides.right_hessian : right_hessian + sides.right_hessian;
    }
    const auto enough_hessian = hn::Ge(hn::Min(left_hessian, right_hessian), splat(rules.min_hessian));
    return hn::IfThenElseZero(hn::And(hn::RebindMask(tag, enough_rows), enough_hessian), scores);
  }

  template <bool WithMissing>
  HWY_INLINE void try_one(std::size_t bin, Split& best) const {
    const float score = hn::ExtractLane(scores_at<WithMissing>(bin / lanes * lanes), bin % lanes);
    if (score > best.score) best = split_at(bin, score, WithMissing);
  }

  template <bool WithMissing>
  HWY_INLINE void scan(Split& best) const {
    alignas(Vector) std::array<float, most_bins> scores;  // NOLINT(*-member-init): written before it is read
    const std::size_t end = column_.values;
    Vector tops = hn::Zero(tag);
    for (std::size_t bin = 0; bin < end; bin += lanes) {
      const Vector some = scores_at<WithMissing>(bin);
      hn::Store(some, tag, &scores[bin]);
      tops = hn::Max(some, tops);
    }
    if (hn::AllFalse(tag, hn::Gt(tops, splat(best.score)))) return;

    const Vector top = hn::MaxOfLanes(tag, tops);
    for (std::size_t bin = 0; bin < end; bin += lanes) {
      const std::intptr_t lane = hn::FindFirstTrue(tag, hn::Eq(hn::Load(tag, &scores[bin]), top));
      if (lane < 0) continue;
      best = split_at(bin + lane, hn::GetLane(top), WithMissing);
      return;
    }
  }

  Split split_at(std::size_t bin, float score, bool with_missing) const {
    if (!column_.is_ordered()) return {score, index_, static_cast<Bin>(bin), static_cast<Bin>(bin)};
    const std::size_t next = first_reaching(counts_[bin] + 1);
    const bool stays_put = search_.rules.random_thresholds && next < column_.values;
    const bool missing_go_left = missing_ > 0 ? with_missing : 2 * counts_[bin] >= rows_;
    return Cut{bin, stays_put ? bin + 1 : next, missing_go_left}.to_split(score, index_, column_);
  }

  const SplitSearch& search_;
  const Column& column_;
  std::uint32_t index_;
  const Sum* sums_;
  std::size_t size_;
  const Sum* counts_;
  Sum rows_;
  Sum missing_;
};

template <bool Bounded>
void scan_column(const SplitSearch& search, std::uint32_t index, const Column& column, const Sum* sums, Split& best) {
  if (search.rules.layout.outputs == 1) {
    ColumnScan<true, Bounded>(search, index, column, sums).improve(best);
  } else {
    ColumnScan<false, Bounded>(search, index, column, sums).improve(best);
  }
}

void search_histogram(const SplitSearch& search, std::uint32_t index, const Column& column, const Sum* sums,
                      Split& best) {
  if (search.bounds == nullptr) return scan_column<false>(search, index, column, sums, best);
  scan_column<true>(search, index, column, sums, best);
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(search_histogram);

void search_histogram(const SplitSearch& search, std::uint32_t index, const Column& column, const Sum* sums,
                      Split& best) {
  HWY_DYNAMIC_DISPATCH(search_histogram)(search, index, column, sums, best);
}

}  // namespace adanet::trees
#endif
