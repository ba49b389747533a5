// What the tree kernels share. Highway compiles it once per instruction set, hence the include guard that toggles.
#if defined(ADANET_TREES_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ADANET_TREES_SIMD_INL_H
#undef ADANET_TREES_SIMD_INL_H
#else
#define ADANET_TREES_SIMD_INL_H
#endif

#include "adanet/kernels/simd-inl.h"
#include "subnetworks/trees/growth/split.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using kernels::HWY_NAMESPACE::for_each_vector;
using kernels::HWY_NAMESPACE::lanes;
using kernels::HWY_NAMESPACE::splat;
using kernels::HWY_NAMESPACE::sum_of_lanes;
using kernels::HWY_NAMESPACE::tag;
using kernels::HWY_NAMESPACE::Vector;

using SumTag = hn::ScalableTag<Sum>;
using SumVector = hn::Vec<SumTag>;
constexpr SumTag sum_tag;

/// Arithmetic on cells whose width is `Part`, or any multiple of it if that is 16.
template <std::size_t Part>
struct CellOps {
  static constexpr hn::CappedTag<Sum, Part> part_tag{};
  static constexpr std::size_t step = hn::MaxLanes(part_tag);
  static constexpr std::size_t part = Part;
  static constexpr bool is_wide = Part == 16;
  static constexpr bool has_one_output = Part == 4;

  std::size_t wide_width = 0;

  HWY_INLINE std::size_t width() const { return is_wide ? wide_width : Part; }

  HWY_INLINE void add(const Sum* cell, Sum* sums) const {
    for (std::size_t i = 0; i < width(); i += step) {
      hn::Store(hn::Load(part_tag, sums + i) + hn::Load(part_tag, cell + i), part_tag, sums + i);
    }
  }

  HWY_INLINE void prefetch(const Sum* cell) const {
    for (std::size_t i = 0; i < width(); i += Part) __builtin_prefetch(cell + i);
  }

  HWY_INLINE void clear(Sum* cell) const {
    for (std::size_t i = 0; i < width(); i += step) hn::Store(hn::Zero(part_tag), part_tag, cell + i);
  }
};

/// Calls `body` with the CellOps for this layout.
template <class Body>
HWY_INLINE void with_cell_ops(CellLayout layout, const Body& body) {
  switch (layout.width()) {
    case 4: return body(CellOps<4>{});
    case 8: return body(CellOps<8>{});
    default: return body(CellOps<16>{layout.width()});
  }
}

/// `StepBounds`, lane by lane.
template <class Tag>
struct Allowed {
  hn::Vec<Tag> lowest;
  hn::Vec<Tag> highest;
  hn::Vec<Tag> step;
};

/// The two sides of a candidate split, lane by lane.
template <class Tag>
struct Sides {
  hn::Vec<Tag> left_gradient;
  hn::Vec<Tag> left_hessian;
  hn::Vec<Tag> right_gradient;
  hn::Vec<Tag> right_hessian;

  /// Both sides' gradient² / (Hessian + l2), over a common denominator to save a division.
  HWY_INLINE hn::Vec<Tag> score(float l1, float l2) const {
    auto left = left_gradient;
    auto right = right_gradient;
    if (l1 > 0) {
      left = hn::Max(hn::Abs(left) - hn::Set(Tag(), l1), hn::Zero(Tag()));
      right = hn::Max(hn::Abs(right) - hn::Set(Tag(), l1), hn::Zero(Tag()));
    }
    const auto left_curvature = left_hessian + hn::Set(Tag(), l2);
    const auto right_curvature = right_hessian + hn::Set(Tag(), l2);
    return hn::MulAdd(left * left, right_curvature, right * right * left_curvature) /
           (left_curvature * right_curvature);
  }

  /// What the split adds to the score when each side's step is kept within the node's bounds. It adds nothing where
  /// the steps go against `direction`.
  HWY_INLINE hn::Vec<Tag> gain_within(const Allowed<Tag>& allowed, hn::Vec<Tag> direction,
                                      const SplitRules& rules) const {
    const auto l1 = hn::Set(Tag(), rules.l1);
    const auto l2 = hn::Set(Tag(), rules.l2);
    const auto before = allowed.step;
    // As a difference from the node's own step, so that a side which keeps that gains exactly nothing.
    auto gain = hn::Neg(l2 * before * before + (l1 + l1) * hn::Abs(before));
    const auto take_step = [&](hn::Vec<Tag> gradient, hn::Vec<Tag> hessian) HWY_ATTR {
      const auto pull = hn::CopySign(hn::Max(hn::Abs(gradient) - l1, hn::Zero(Tag())), hn::Neg(gradient));
      const auto step = hn::Clamp(pull / (hessian + l2), allowed.lowest, allowed.highest);
      gain += (before - step) * hn::MulAdd(hessian + l2, before + step, gradient + gradient) +
              (l1 + l1) * (hn::Abs(before) - hn::Abs(step));
      return step;
    };
    const auto left = take_step(left_gradient, left_hessian);
    const auto right = take_step(right_gradient, right_hessian);
    return hn::IfThenZeroElse(hn::Lt((right - left) * direction, hn::Zero(Tag())), gain);
  }
};

/// The sides of a split, from the sums of its left side and of the whole.
template <class Tag, class Integers>
HWY_INLINE Sides<Tag> sides_of(Tag floats, Integers gradient, Integers hessian, Integers total_gradient,
                               Integers total_hessian) {
  return {hn::ConvertTo(floats, gradient), hn::ConvertTo(floats, hessian),
          hn::ConvertTo(floats, total_gradient - gradient), hn::ConvertTo(floats, total_hessian - hessian)};
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
