// What the kernel files share. Highway compiles each of them, and so this header, once per instruction set, and picks
// one at run time. Hence the include guard that toggles.
#if defined(ADANET_KERNELS_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ADANET_KERNELS_SIMD_INL_H
#undef ADANET_KERNELS_SIMD_INL_H
#else
#define ADANET_KERNELS_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

HWY_INLINE Vector splat(float value) { return hn::Set(tag, value); }
HWY_INLINE float sum_of_lanes(Vector values) { return hn::GetLane(hn::SumOfLanes(tag, values)); }

/// The larger of each pair. NaN prevails, which `Max` leaves to the instruction set.
HWY_INLINE Vector larger(Vector a, Vector b) {
  return hn::IfThenElse(hn::Or(hn::Gt(a, b), hn::Not(hn::Eq(a, a))), a, b);
}

/// A whole vector, at the same offset in any array.
struct Whole {
  std::size_t offset = 0;

  HWY_INLINE Vector load(const float* array) const { return hn::LoadU(tag, array + offset); }
  HWY_INLINE void store(Vector values, float* array) const { hn::StoreU(values, tag, array + offset); }
  static HWY_INLINE Vector or_else(Vector values, Vector /*filler*/) { return values; }
};

/// The last `count` values of any array. The lanes past them load as zero and are not stored.
struct Partial {
  std::size_t offset = 0;
  std::size_t count = 0;

  HWY_INLINE Vector load(const float* array) const {
#if HWY_MEM_OPS_MIGHT_FAULT
    std::array<float, lanes> copy{};
    std::copy_n(array + offset, count, copy.begin());
    return hn::LoadU(tag, copy.data());
#else
    return hn::MaskedLoad(hn::FirstN(tag, count), tag, array + offset);
#endif
  }

  HWY_INLINE void store(Vector values, float* array) const {
#if HWY_MEM_OPS_MIGHT_FAULT
    std::array<float, lanes> copy{};
    hn::StoreU(values, tag, copy.data());
    std::copy_n(copy.begin(), count, array + offset);
#else
    hn::BlendedStore(values, hn::FirstN(tag, count), tag, array + offset);
#endif
  }

  /// `values`, with `filler` in the lanes past the end.
  HWY_INLINE Vector or_else(Vector values, Vector filler) const {
    return hn::IfThenElse(hn::FirstN(tag, count), values, filler);
  }
};

/// Calls `body` with a Whole for each vector of `size` values, then with a Partial for what is left.
template <class Body>
HWY_INLINE void for_each_vector(std::size_t size, const Body& body) {
  std::size_t offset = 0;
  for (; offset + lanes <= size; offset += lanes) body(Whole{offset});
  if (offset < size) body(Partial{offset, size - offset});
}

/// c[0] + c[1]·x + c[2]·x² + …
template <std::size_t Terms>
HWY_INLINE Vector polynomial(Vector x, const std::array<float, Terms>& coefficients) {
  Vector sum = splat(coefficients.back());
  for (std::size_t i = Terms - 1; i-- > 0;) sum = hn::MulAdd(sum, x, splat(coefficients[i]));
  return sum;
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
