#pragma once

// The ops of image_ops.h together with their parameters. A layer's path must be unique within the subnetwork.

#include <optional>
#include <string>

#include "adanet/graph/image_ops.h"
#include "adanet/graph/layers.h"

#pragma GCC visibility push(default)
namespace adanet {

struct ConvolutionOptions {
  /// The side of the square window.
  std::size_t size = 3;
  std::size_t stride = 1;
  /// By default half the window, which keeps an image's size when the window's is odd and the stride 1.
  std::optional<std::size_t> padding;
  /// Batch normalisation cancels a bias that comes before it.
  bool bias = true;
};

/// Has the parameters "<path>/weights", drawn as He et al. (2015) advise for ReLU, and "<path>/bias".
Value convolution(Value images, std::size_t filters, const std::string& path, const ConvolutionOptions& options = {});

/// Has "<path>/scales", "<path>/offsets" and the running "<path>/moments". A step normalises each of its shards apart.
Value batch_norm(Value x, const std::string& path);

}  // namespace adanet
#pragma GCC visibility pop
