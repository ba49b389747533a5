#pragma once

#include "adanet/base/layer_kinds.h"
#include "adanet/base/matrix.h"
#include "adanet/kernels/images/window.h"

namespace adanet::kernels {

/// Sums up each channel under a window that has no padding. Each row of a view is one image.
struct Pool {
  Pooling kind = Pooling::max;
  ImageSize input;
  Window window;
};

void pool(const Pool& how, ConstView images, View result);

/// Of several equal maxima, the first takes the whole gradient.
void pool_backward(const Pool& how, ConstView images, ConstView result, ConstView result_gradient, View gradient);

}  // namespace adanet::kernels
