#include "adanet/kernels/updates.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/updates.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

template <class Direction>
HWY_INLINE void descend(const Update update, const Direction& direction) {
  for_each_vector(update.values.size(), [=](auto at) HWY_ATTR {
    const Vector step = direction(at, splat(update.gradient_factor) * at.load(update.gradient.data()));
    const Vector shrunk = splat(update.shrink) * at.load(update.values.data());
    at.store(hn::NegMulAdd(splat(update.rate), step, shrunk), update.values.data());
  });
}

template <class At>
HWY_INLINE Vector blend_into(Moment moment, At at, Vector newest) {
  const Vector mean = hn::MulAdd(splat(moment.decay), at.load(moment.values.data()), splat(1 - moment.decay) * newest);
  at.store(mean, moment.values.data());
  return mean;
}

void sgd_update(const Update& update) {
  descend(update, [](auto /*at*/, Vector gradient) HWY_ATTR { return gradient; });
}

void momentum_update(const Update& update, Moment velocity, bool nesterov) {
  descend(update, [=](auto at, Vector gradient) HWY_ATTR {
    const Vector newest = hn::MulAdd(splat(velocity.decay), at.load(velocity.values.data()), gradient);
    at.store(newest, velocity.values.data());
    return nesterov ? hn::MulAdd(splat(velocity.decay), newest, gradient) : newest;
  });
}

void rmsprop_update(const Update& update, Moment squares, float epsilon) {
  descend(update, [=](auto at, Vector gradient) HWY_ATTR {
    return gradient / hn::Sqrt(blend_into(squares, at, gradient * gradient) + splat(epsilon));
  });
}

void adam_update(const Update& update, Moment means, Moment squares, float epsilon) {
  descend(update, [=](auto at, Vector gradient) HWY_ATTR {
    return blend_into(means, at, gradient) / (hn::Sqrt(blend_into(squares, at, gradient * gradient)) + splat(epsilon));
  });
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(sgd_update);
HWY_EXPORT(momentum_update);
HWY_EXPORT(rmsprop_update);
HWY_EXPORT(adam_update);

void sgd_update(const Update& update) { HWY_DYNAMIC_DISPATCH(sgd_update)(update); }

void momentum_update(const Update& update, Moment velocity, bool nesterov) {
  HWY_DYNAMIC_DISPATCH(momentum_update)(update, velocity, nesterov);
}

void rmsprop_update(const Update& update, Moment squares, float epsilon) {
  HWY_DYNAMIC_DISPATCH(rmsprop_update)(update, squares, epsilon);
}

void adam_update(const Update& update, Moment means, Moment squares, float epsilon) {
  HWY_DYNAMIC_DISPATCH(adam_update)(update, means, squares, epsilon);
}

}  // namespace adanet::kernels
#endif
