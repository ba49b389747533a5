#include "adanet/graph/layers.h"
#include "adanet/graph/op.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace adanet {
namespace {

template <class Draw>
Value drawn_parameter(Graph& graph, const std::string& path, const Shape& shape, Learning learning, const Draw& draw) {
  graph.check_room(path, shape, learning);
  Random random = graph.random_for(path);
  Floats values(shape.size());
  std::ranges::generate(values, [&] { return static_cast<float>(draw(random)); });
  return graph.parameter(path, shape, std::move(values), learning);
}

Value affine_layer(Value x, std::size_t input_width, std::size_t width, const std::string& path,
                   const DenseOptions& options) {
  Graph& graph = x.graph();
  const bool scaled = options.initialization == Initialization::scaled;
  const auto inputs = static_cast<double>(input_width);
  const double size = options.zero ? 0 : 1;

  const Shape shape{{input_width, width}};
  const double factor = 1 / std::sqrt(inputs);
  const double glorot_bound = std::sqrt(6 / (inputs + static_cast<double>(width)));
  const Value weights = scaled ? normal_parameter(graph, path + "/weights", shape, size * factor,
                                                  {.rate_factor = static_cast<float>(factor)})
                               : uniform_parameter(graph, path + "/weights", shape, size * glorot_bound);

  const Learning learning{.rate_factor = scaled ? 0.1F : 1, .decays = false};
  const Value bias =
      options.bias.empty()
          ? normal_parameter(graph, path + "/bias", {{width}}, scaled ? size : 0, learning)
          : graph.parameter(path + "/bias", {{width}}, Floats(options.bias.begin(), options.bias.end()), learning);
  return affine(x, weights, bias);
}

bool has_tokens(Value x) { return x.shape().batched && x.shape().dimensions.size() == 2; }

}  // namespace

Value normal_parameter(Graph& graph, const std::string& path, const Shape& shape, double deviation, Learning learning) {
  return drawn_parameter(graph, path, shape, learning, [&](Random& random) { return deviation * random.normal(); });
}

Value uniform_parameter(Graph& graph, const std::string& path, const Shape& shape, double bound, Learning learning) {
  return drawn_parameter(graph, path, shape, learning, [&](Random& random) { return random.uniform(-bound, bound); });
}

Value filled_parameter(Graph& graph, const std::string& path, const Shape& shape, float value) {
  graph.check_room(path, shape);
  return graph.parameter(path, shape, Floats(shape.size(), value), {.decays = false});
}

Value dense(Value x, std::size_t width, const std::string& path, const DenseOptions& options) {
  return affine_layer(x, x.width(), width, path, options);
}

Value project(Value x, std::size_t width, const std::string& path, const DenseOptions& options) {
  std::vector<std::size_t> dimensions = x.shape().dimensions;
  require(!dimensions.empty(), "project: expected an axis besides the batch");
  dimensions.back() = width;
  return reshape(affine_layer(x, x.last_dimension(), width, path, options), dimensions);
}

Value layer_norm(Value x, const std::string& path) {
  const Shape shape{{x.last_dimension()}};
  const Value scales = filled_parameter(x.graph(), path + "/scales", shape, 1);
  return normalize_layer(x, scales, filled_parameter(x.graph(), path + "/offsets", shape, 0));
}

Value attention(Value x, const std::string& path, const AttentionOptions& options) {
  const Value sources = options.sources ? options.sources : x;
  const std::size_t width = x.last_dimension();
  if (!has_tokens(x) || !has_tokens(sources) || options.heads == 0 || width % options.heads != 0) {
    throw GraphError(fmt::format("attention of {} to {}: expected [N, tokens, width], and a width that {} heads divide",
                                 x.shape().to_string(), sources.shape().to_string(), options.heads));
  }
  const std::size_t head_width = width / options.heads;
  const auto by_head = [&](Value tokens, const char* part, const std::vector<int>& axes) {
    const std::vector dimensions{tokens.shape().dimensions.front(), options.heads, head_width};
    return transpose(reshape(project(tokens, width, path + part), dimensions), axes);
  };
  const Value queries = by_head(x, "/queries", {0, 2, 1, 3}) * (1 / std::sqrt(head_width));
  const Value keys = by_head(sources, "/keys", {0, 2, 3, 1});
  const Value values = by_head(sources, "/values", {0, 2, 1, 3});
  const Value mixed = matmul(dropout(softmax(matmul(queries, keys)), options.dropout), values);
  return project(reshape(swapaxes(mixed, 1, 2), x.shape().dimensions), width, path + "/output");
}

}  // namespace adanet
