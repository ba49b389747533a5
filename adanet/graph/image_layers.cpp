#include "adanet/graph/image_layers.h"

#include <algorithm>
#include <cmath>

#include "adanet/graph/layers.h"

namespace adanet {
namespace {

// A value without dimensions is left for the op to refuse.
std::size_t channels_of(Value x) {
  const Shape shape = x.shape();
  return shape.dimensions.empty() ? 1 : shape.dimensions.back();
}

Value filled_parameter(Graph& graph, const std::string& path, std::size_t size, float value) {
  return graph.parameter(path, {{size}}, Floats(size, value), {.decays = false});
}

}  // namespace

Value convolution(Value images, std::size_t filters, const std::string& path, const ConvolutionOptions& options) {
  Graph& graph = images.graph();
  const std::size_t channels = channels_of(images);
  const auto inputs = static_cast<double>(options.size * options.size * channels);
  const Value weights = normal_parameter(graph, path + "/weights", {{options.size, options.size, channels, filters}},
                                         std::sqrt(2 / inputs));
  const Value bias = options.bias ? filled_parameter(graph, path + "/bias", filters, 0) : Value();
  return convolve(images, weights, bias, {options.stride, options.padding.value_or(options.size / 2)});
}

Value batch_norm(Value x, const std::string& path) {
  Graph& graph = x.graph();
  const std::size_t channels = channels_of(x);
  const Value scales = filled_parameter(graph, path + "/scales", channels, 1);
  const Value offsets = filled_parameter(graph, path + "/offsets", channels, 0);
  Floats moments(2 * channels, 1);
  std::fill_n(moments.begin(), channels, 0.F);
  return normalize_batch(x, scales, offsets,
                         graph.parameter(path + "/moments", {{2, channels}}, moments, {.tracking_rate = 0.1F}));
}

Value layer_norm(Value x, const std::string& path) {
  const Value scales = filled_parameter(x.graph(), path + "/scales", channels_of(x), 1);
  return normalize_layer(x, scales, filled_parameter(x.graph(), path + "/offsets", channels_of(x), 0));
}

}  // namespace adanet
