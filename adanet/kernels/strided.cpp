#include "adanet/kernels/strided.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/strided.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

using Loop = Walk::Loop;

/// Calls `run` with where each run of the innermost loop starts, in the array and among the dense values.
template <class Run>
std::size_t for_each_run(std::span<const Loop> outer, std::size_t length, std::size_t offset, std::size_t position,
                         const Run& run) {
  const Loop loop = outer.empty() ? Loop{1, 0} : outer.front();
  if (outer.size() <= 1) {
    for (std::size_t i = 0; i < loop.size; ++i) run(offset + i * loop.stride, position + i * length);
    return position + loop.size * length;
  }
  for (std::size_t i = 0; i < loop.size; ++i) {
    position = for_each_run(outer.subspan(1), length, offset + i * loop.stride, position, run);
  }
  return position;
}

HWY_INLINE Loop innermost(const Walk& walk) { return walk.loops().empty() ? Loop{1, 1} : walk.loops().back(); }

template <class Run>
HWY_INLINE void for_each_run(const Walk& walk, const Run& run) {
  const std::span<const Loop> loops = walk.loops();
  for_each_run(loops.first(loops.empty() ? 0 : loops.size() - 1), innermost(walk).size, walk.start(), 0, run);
}

void gather(const Walk& walk, const float* array, float* dense) {
  const Loop inner = innermost(walk);
  for_each_run(walk, [=](std::size_t offset, std::size_t position) HWY_ATTR {
    const float* source = array + offset;
    float* target = dense + position;
    if (inner.stride > 1) {
      for (std::size_t i = 0; i < inner.size; ++i) target[i] = source[i * inner.stride];
      return;
    }
    for_each_vector(inner.size,
                    [=](auto at) HWY_ATTR { at.store(inner.stride == 0 ? splat(*source) : at.load(source), target); });
  });
}

struct Replace {
  static constexpr float neutral = 0;
  static HWY_INLINE float of(float /*old*/, float value) { return value; }
  static HWY_INLINE Vector of(Vector /*old*/, Vector values) { return values; }
};

struct Add {
  static constexpr float neutral = 0;
  static HWY_INLINE float of(float old, float value) { return old + value; }
  static HWY_INLINE Vector of(Vector old, Vector values) { return old + values; }
};

struct KeepLarger {
  static constexpr float neutral = -std::numeric_limits<float>::infinity();
  static HWY_INLINE float of(float old, float value) { return old > value || std::isnan(old) ? old : value; }
  static HWY_INLINE Vector of(Vector old, Vector values) { return larger(old, values); }
};

/// Merges a whole run into one value.
template <class Merge>
HWY_INLINE float merge_run(float merged, const float* values, std::size_t count) {
  if (count >= lanes) {
    Vector partial = splat(Merge::neutral);
    for (; count >= lanes; count -= lanes, values += lanes) partial = Merge::of(partial, hn::LoadU(tag, values));
    std::array<float, lanes> parts{};
    hn::StoreU(partial, tag, parts.data());
    for (const float part : parts) merged = Merge::of(merged, part);
  }
  for (const float value : std::span(values, count)) merged = Merge::of(merged, value);
  return merged;
}

template <class Merge>
HWY_INLINE void scatter_by(const Walk& walk, const float* dense, float* array) {
  const Loop inner = innermost(walk);
  for_each_run(walk, [=](std::size_t offset, std::size_t position) HWY_ATTR {
    const float* source = dense + position;
    float* target = array + offset;
    if (inner.stride == 0) {
      *target = merge_run<Merge>(*target, source, inner.size);
    } else if (inner.stride == 1) {
      for_each_vector(inner.size,
                      [=](auto at) HWY_ATTR { at.store(Merge::of(at.load(target), at.load(source)), target); });
    } else {
      for (std::size_t i = 0; i < inner.size; ++i, target += inner.stride) *target = Merge::of(*target, source[i]);
    }
  });
}

void scatter(const Walk& walk, const float* dense, float* array) { scatter_by<Replace>(walk, dense, array); }
void scatter_add(const Walk& walk, const float* dense, float* array) { scatter_by<Add>(walk, dense, array); }
void scatter_max(const Walk& walk, const float* dense, float* array) { scatter_by<KeepLarger>(walk, dense, array); }

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(gather);
HWY_EXPORT(scatter);
HWY_EXPORT(scatter_add);
HWY_EXPORT(scatter_max);

void gather(const Walk& walk, const float* array, float* dense) { HWY_DYNAMIC_DISPATCH(gather)(walk, array, dense); }

void scatter(const Walk& walk, const float* dense, float* array) { HWY_DYNAMIC_DISPATCH(scatter)(walk, dense, array); }

void scatter_add(const Walk& walk, const float* dense, float* array) {
  HWY_DYNAMIC_DISPATCH(scatter_add)(walk, dense, array);
}

void scatter_max(const Walk& walk, const float* dense, float* array) {
  HWY_DYNAMIC_DISPATCH(scatter_max)(walk, dense, array);
}

}  // namespace adanet::kernels
#endif
