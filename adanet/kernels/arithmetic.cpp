#include "adanet/kernels/arithmetic.h"

#include "adanet/kernels/elementwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

void add_scaled(float factor, std::span<const float> values, std::span<float> sums) {
  for_each_vector(sums.size(), [=](auto at) HWY_ATTR {
    at.store(hn::MulAdd(splat(factor), at.load(values.data()), at.load(sums.data())), sums.data());
  });
}

void sum_rows(ConstView values, std::span<float> sums) {
  for_each_vector(values.columns, [=](auto at) HWY_ATTR {
    Vector even = hn::Zero(tag);
    Vector odd = hn::Zero(tag);
    std::size_t row = 0;
    for (; row + 2 <= values.rows; row += 2) {
      even += at.load(values.row(row).data());
      odd += at.load(values.row(row + 1).data());
    }
    if (row < values.rows) even += at.load(values.row(row).data());
    at.store(even + odd, sums.data());
  });
}

double dot(std::span<const float> a, std::span<const float> b) {
  constexpr std::size_t run = 1024;  // short enough for float32 sums
  double total = 0;
  for (std::size_t first = 0; first < a.size(); first += run) {
    Vector sum = hn::Zero(tag);
    for_each_vector(std::min(run, a.size() - first), [&](auto at) HWY_ATTR {
      sum = hn::MulAdd(at.load(a.data() + first), at.load(b.data() + first), sum);
    });
    total += sum_of_lanes(sum);
  }
  return total;
}

void standardize(ConstView values, std::span<const float> centres, std::span<const float> factors, float inverse_clip,
                 View result) {
  const Vector largest = splat(largest_standard_score);
  for (std::size_t row = 0; row < values.rows; ++row) {
    for_each_vector(values.columns, [=](auto at) HWY_ATTR {
      Vector z = (at.load(values.row(row).data()) - at.load(centres.data())) * at.load(factors.data());
      z = hn::Clamp(hn::IfThenElseZero(hn::Eq(z, z), z), hn::Neg(largest), largest);
      if (inverse_clip > 0) {
        const Vector ratio = z * splat(inverse_clip);
        z = z / hn::Sqrt(hn::MulAdd(ratio, ratio, splat(1)));
      }
      at.store(z, result.row(row).data());
    });
  }
}

// Hashing each value's position, where a generator would keep state in each lane, gives every vector width one mask.
void drop(std::span<const float> values, float rate, std::uint32_t seed, std::span<float> mask,
          std::span<float> result) {
  constexpr hn::RebindToUnsigned<Tag> words;
  constexpr hn::RebindToSigned<Tag> integers;
  const auto threshold = hn::Set(integers, static_cast<std::int32_t>(rate * 0x1p24F));
  const Vector kept = splat(1 / (1 - rate));
  auto position = hn::Iota(words, 0) + hn::Set(words, seed);
  for_each_vector(values.size(), [&](auto at) HWY_ATTR {
    auto hash = position * hn::Set(words, 0x9E3779B1U);
    hash = hn::Xor(hash, hn::ShiftRight<15>(hash)) * hn::Set(words, 0x85EBCA6BU);
    hash = hn::Xor(hash, hn::ShiftRight<13>(hash)) * hn::Set(words, 0xC2B2AE35U);
    const auto dropped = hn::Lt(hn::BitCast(integers, hn::ShiftRight<8>(hash)), threshold);
    const Vector factor = hn::IfThenZeroElse(hn::RebindMask(tag, dropped), kept);
    at.store(factor, mask.data());
    at.store(factor * at.load(values.data()), result.data());
    position += hn::Set(words, lanes);
  });
}

float capped_distance(std::span<const float> a, std::span<const float> b) {
  Vector sum = hn::Zero(tag);
  for_each_vector(a.size(), [&](auto at) HWY_ATTR {
    const Vector difference = at.load(a.data()) - at.load(b.data());
    sum += hn::Min(difference * difference, splat(1));
  });
  return sum_of_lanes(sum);
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(capped_distance);
HWY_EXPORT(add_scaled);
HWY_EXPORT(sum_rows);
HWY_EXPORT(dot);
HWY_EXPORT(standardize);
HWY_EXPORT(drop);

void scale(float factor, std::span<const float> values, std::span<float> result) {
  combine(Arithmetic::multiply, {values.data(), 1, values.size()}, {&factor, 1, 1}, {result.data(), 1, result.size()});
}

void add_scaled(float factor, std::span<const float> values, std::span<float> sums) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(factor, values, sums);
}

void sum_rows(ConstView values, std::span<float> sums) { HWY_DYNAMIC_DISPATCH(sum_rows)(values, sums); }

double dot(std::span<const float> a, std::span<const float> b) { return HWY_DYNAMIC_DISPATCH(dot)(a, b); }

void standardize(ConstView values, std::span<const float> centres, std::span<const float> factors, float inverse_clip,
                 View result) {
  HWY_DYNAMIC_DISPATCH(standardize)(values, centres, factors, inverse_clip, result);
}

void drop(std::span<const float> values, float rate, std::uint32_t seed, std::span<float> mask,
          std::span<float> result) {
  HWY_DYNAMIC_DISPATCH(drop)(values, rate, seed, mask, result);
}

float capped_distance(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(capped_distance)(a, b);
}

}  // namespace adanet::kernels
#endif
