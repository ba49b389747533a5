#pragma once

#include <span>

namespace adanet::kernels {

/// One parameter's update. Every rule first multiplies the gradient by `gradient_factor`, and the values by `shrink`.
struct Update {
  std::span<float> values;
  std::span<const float> gradient;
  float rate = 0;
  float gradient_factor = 1;
  float shrink = 1;
};

/// An exponential moving average and the share of it that each step keeps.
struct Moment {
  std::span<float> values;
  float decay = 0;
};

void sgd_update(const Update& update);
/// velocity = decay · velocity + gradient
void momentum_update(const Update& update, Moment velocity, bool nesterov);
/// Steps by gradient / √(squares + epsilon).
void rmsprop_update(const Update& update, Moment squares, float epsilon);
/// Steps by means / (√squares + epsilon). The caller folds the bias corrections into the rate and epsilon.
void adam_update(const Update& update, Moment means, Moment squares, float epsilon);

}  // namespace adanet::kernels
