#pragma once

// What the files that define ops on images share.

#include "adanet/graph/image_ops.h"
#include "adanet/graph/onnx_writer.h"
#include "adanet/graph/ops/common.h"
#include "adanet/kernels/images/window.h"

namespace adanet {

inline kernels::ImageSize image_size(const Shape& shape) {
  require(shape.batched && shape.dimensions.size() == 3, "expected images of shape [N, height, width, channels]");
  return {shape.dimensions[0], shape.dimensions[1], shape.dimensions[2]};
}

inline Shape shape_of(const kernels::ImageSize& size) { return {{size.height, size.width, size.channels}, true}; }

inline std::int64_t as_integer(std::size_t size) { return static_cast<std::int64_t>(size); }

/// A number of pixels, small enough that no offset computed from it overflows.
inline std::size_t pixels_attribute(const Attributes& attributes, const std::string& name) {
  const auto pixels = attributes.get<std::int64_t>(name);
  if (pixels < 0 || pixels > 1 << 30) throw GraphError("the attribute '" + name + "' is out of range");
  return static_cast<std::size_t>(pixels);
}

inline void require_fit(const kernels::Window& window, const kernels::ImageSize& image) {
  require(window.stride > 0, "the stride must be at least 1");
  require(window.padding < std::min(window.height, window.width), "the window must be larger than the padding");
  const kernels::ImageSize padded = window.padded(image);
  require(window.height <= padded.height && window.width <= padded.width, "the window must fit in the padded image");
}

/// Writes an ONNX operator that slides a window over its first input, and wants the channels of that before its pixels.
inline std::string lower_sliding(OnnxWriter& onnx, const std::string& type, std::vector<std::string> inputs,
                                 const kernels::Window& window) {
  using Int64s = OnnxWriter::Int64s;
  inputs[0] = onnx.node("Transpose", {inputs[0]}, {{"perm", Int64s{0, 3, 1, 2}}});
  const std::string result = onnx.node(type, inputs,
                                       {{"kernel_shape", Int64s{as_integer(window.height), as_integer(window.width)}},
                                        {"strides", Int64s(2, as_integer(window.stride))},
                                        {"pads", Int64s(4, as_integer(window.padding))}});
  return onnx.node("Transpose", {result}, {{"perm", Int64s{0, 2, 3, 1}}});
}

}  // namespace adanet
