#include "adanet/graph/image_layers.h"

#include <algorithm>
#include <cmath>

namespace adanet {
Value convolution(Value images, std::size_t filters, const std::string& path, const ConvolutionOptions& options) {
  Graph& graph = images.graph();
  const std::size_t channels = images.last_dimension();
  const auto inputs = static_cast<double>(options.size * options.size * channels);
  const Value weights = normal_parameter(graph, path + "/weights", {{options.size, options.size, channels, filters}},
                                         std::sqrt(2 / inputs));
  const Value bias = options.bias ? filled_parameter(graph, path + "/bias", {{filters}}, 0) : Value();
  return convolve(images, weights, bias, {options.stride, options.padding.value_or(options.size / 2)});
}

Value batch_norm(Value x, const std::string& path) {
  Graph& graph = x.graph();
  const std::size_t channels = x.last_dimension();
  const Value scales = filled_parameter(graph, path + "/scales", {{channels}}, 1);
  const Value offsets = filled_parameter(graph, path + "/offsets", {{channels}}, 0);
  Floats moments(2 * channels, 1);
  std::fill_n(moments.begin(), channels, 0.F);
  return normalize_batch(x, scales, offsets,
                         graph.parameter(path + "/moments", {{2, channels}}, moments, {.tracking_rate = 0.1F}));
}

}  // namespace adanet
