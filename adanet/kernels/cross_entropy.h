#pragma once

#include <span>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// A batch of logits and where its results go. `weights`, `gradient` and `hessian` may each be empty.
struct LossBatch {
  ConstView logits;
  std::span<const float> labels;
  std::span<const float> weights;
  View gradient;
  View hessian;
};

/// The weighted sum of the losses, for one logit a row and labels from 0 to 1.
double sigmoid_cross_entropy(const LossBatch& batch);

/// The same for labels that are class positions. `coupling`, unless empty, gets √weight · probabilities.
double softmax_cross_entropy(const LossBatch& batch, View coupling);

void softmax(ConstView logits, View probabilities);
/// Both gradients have the shape of the probabilities.
void softmax_backward(ConstView probabilities, const float* output_gradient, float* gradient);

}  // namespace adanet::kernels
