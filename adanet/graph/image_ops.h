#pragma once

// Ops on images, which have the shape [N, height, width, channels], and batch normalisation, which acts on the last
// dimension of any batched value. image_layers.h has them together with their parameters.

#include <vector>

#include "adanet/graph/ops.h"

#pragma GCC visibility push(default)
namespace adanet {

/// How a window moves: by `stride` pixels, over an image with `padding` zeros on each side.
struct Sliding {
  std::size_t stride = 1;
  std::size_t padding = 0;
};

/// Cross-correlation with weights [height, width, channels, filters]. `bias`, of shape [filters], may be unset.
Value convolve(Value images, Value weights, Value bias, const Sliding& sliding = {});

/// Each channel's maximum or average under a square window. Pixels that no whole window covers are left out.
Value pool(Value images, Pooling kind, std::size_t size, std::size_t stride);
/// The same over the whole image: [N, channels].
Value global_pool(Value images, Pooling kind);

struct Augmentation {
  /// Mirror half of the images, left to right.
  bool flip = false;
  /// Move each image by up to this many pixels each way, repeating its edge.
  int shift = 0;
};

/// Changes the images at random while training, and not when predicting. No gradient flows through it.
Value augment(Value images, const Augmentation& how);

/// Standardises each channel, then scales and offsets it. Training uses the means and variances of the pass's rows.
/// Predicting uses `moments`, of shape [2, channels]: a running statistic (see `Learning::tracking_rate`) of both.
Value normalize_batch(Value x, Value scales, Value offsets, Value moments);

}  // namespace adanet
#pragma GCC visibility pop
