// What the kernels for trees share. Its guard toggles, as that of simd-inl.h does.
#if defined(ADANET_KERNELS_TREES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ADANET_KERNELS_TREES_INL_H
#undef ADANET_KERNELS_TREES_INL_H
#else
#define ADANET_KERNELS_TREES_INL_H
#endif

#include <bit>
#include <limits>

#include "adanet/kernels/simd-inl.h"
#include "adanet/kernels/trees.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

using Keys = hn::Vec<hn::RebindToSigned<Tag>>;
constexpr hn::RebindToSigned<Tag> key_tag;
static_assert(lanes <= PackedTrees::leaf_padding);

/// The vector form of `key_of`, with `for_missing` in place of a missing value.
HWY_INLINE Keys keys_of(Vector values, Keys for_missing) {
  const auto bits_of = [](float x) HWY_ATTR { return hn::Set(key_tag, std::bit_cast<std::int32_t>(x)); };
  const Keys bits = hn::BitCast(key_tag, values);
  const Keys magnitude = hn::And(bits, hn::Set(key_tag, std::numeric_limits<std::int32_t>::max()));
  Keys keys = hn::IfThenElse(hn::Lt(bits, hn::Zero(key_tag)), hn::Neg(magnitude), magnitude);
  keys = hn::IfThenZeroElse(hn::Lt(magnitude, bits_of(std::numeric_limits<float>::min())), keys);
  return hn::IfThenElse(hn::Gt(magnitude, bits_of(std::numeric_limits<float>::infinity())), for_missing, keys);
}

/// Adds `count` leaves to one row's sums, in order. `leaf(i)` points to the values of one, which padding follows.
template <class Leaf>
HWY_INLINE void add_to_row(std::size_t count, const Leaf& leaf, std::span<float> sums) {
  if (sums.size() == 1) {
    float sum = sums[0];
    for (std::size_t i = 0; i < count; ++i) sum += *leaf(i);
    sums[0] = sum;
    return;
  }
  for_each_vector(sums.size(), [&](auto at) HWY_ATTR {
    Vector sum = at.load(sums.data());
    for (std::size_t i = 0; i < count; ++i) sum += Whole{at.offset}.load(leaf(i));
    at.store(sum, sums.data());
  });
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
