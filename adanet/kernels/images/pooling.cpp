#include "adanet/kernels/images/pooling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/images/pooling.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {
namespace {

/// Calls `body` with some channels, the offset of the window's corner in the image, and that of its pixel in the
/// result.
template <class Body>
HWY_INLINE void for_each_place(const Pool& how, const Body& body) {
  const ImageSize places = how.window.places(how.input, how.input.channels);
  for (std::size_t y = 0; y < places.height; ++y) {
    for (std::size_t x = 0; x < places.width; ++x) {
      const std::size_t corner = how.input.offset(y, x) * how.window.stride;
      for_each_vector(places.channels, [&](auto at) HWY_ATTR { body(at, corner, places.offset(y, x)); });
    }
  }
}

template <class Body>
HWY_INLINE void for_each_cell(const Pool& how, std::size_t corner, const Body& body) {
  for (std::size_t y = 0; y < how.window.height; ++y) {
    for (std::size_t x = 0; x < how.window.width; ++x) body(corner + how.input.offset(y, x));
  }
}

HWY_INLINE Vector cell_share(const Window& window) {
  return splat(1 / static_cast<float>(window.height * window.width));
}

}  // namespace

HWY_FLATTEN void pool_image(Pool how, const float* image, float* result) {
  const Vector share = cell_share(how.window);
  for_each_place(how, [&](auto at, std::size_t corner, std::size_t place) HWY_ATTR {
    if (how.kind == Pooling::max) {
      Vector most = at.load(image + corner);
      for_each_cell(how, corner, [&](std::size_t cell) HWY_ATTR { most = hn::Max(most, at.load(image + cell)); });
      at.store(most, result + place);
    } else {
      Vector sum = hn::Zero(tag);
      for_each_cell(how, corner, [&](std::size_t cell) HWY_ATTR { sum = hn::Add(sum, at.load(image + cell)); });
      at.store(hn::Mul(sum, share), result + place);
    }
  });
}

HWY_FLATTEN void unpool_image(Pool how, const float* image, const float* result, const float* result_gradient,
                              float* gradient) {
  std::fill_n(gradient, how.input.values(), 0.F);
  const Vector share = cell_share(how.window);
  for_each_place(how, [&](auto at, std::size_t corner, std::size_t place) HWY_ATTR {
    // By reference, because Clang misaligns a wide vector passed by value under the address sanitizer.
    const auto add = [&](std::size_t cell, const Vector& slope)
                         HWY_ATTR { at.store(hn::Add(at.load(gradient + cell), slope), gradient + cell); };
    Vector unclaimed = at.load(result_gradient + place);
    if (how.kind == Pooling::max) {
      const Vector most = at.load(result + place);
      for_each_cell(how, corner, [&](std::size_t cell) HWY_ATTR {
        const auto claims = hn::Eq(at.load(image + cell), most);
        add(cell, hn::IfThenElseZero(claims, unclaimed));
        unclaimed = hn::IfThenZeroElse(claims, unclaimed);
      });
    } else {
      for_each_cell(how, corner, [&](std::size_t cell) HWY_ATTR { add(cell, hn::Mul(unclaimed, share)); });
    }
  });
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(pool_image);
HWY_EXPORT(unpool_image);

void pool(const Pool& how, ConstView images, View result) {
  for (std::size_t row = 0; row < images.rows; ++row) {
    HWY_DYNAMIC_DISPATCH(pool_image)(how, &images(row, 0), &result(row, 0));
  }
}

void pool_backward(const Pool& how, ConstView images, ConstView result, ConstView result_gradient, View gradient) {
  const auto unpool = HWY_DYNAMIC_DISPATCH(unpool_image);
  for (std::size_t row = 0; row < images.rows; ++row) {
    unpool(how, &images(row, 0), &result(row, 0), &result_gradient(row, 0), &gradient(row, 0));
  }
}

}  // namespace adanet::kernels
#endif
