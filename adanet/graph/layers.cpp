#include "adanet/graph/layers.h"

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

}  // namespace

Value normal_parameter(Graph& graph, const std::string& path, const Shape& shape, double deviation, Learning learning) {
  return drawn_parameter(graph, path, shape, learning, [&](Random& random) { return deviation * random.normal(); });
}

Value uniform_parameter(Graph& graph, const std::string& path, const Shape& shape, double bound, Learning learning) {
  return drawn_parameter(graph, path, shape, learning, [&](Random& random) { return random.uniform(-bound, bound); });
}

Value dense(Value x, std::size_t width, const std::string& path, const DenseOptions& options) {
  Graph& graph = x.graph();
  const bool scaled = options.initialization == Initialization::scaled;
  const auto inputs = static_cast<double>(x.width());
  const double size = options.zero ? 0 : 1;

  const Shape shape{{x.width(), width}};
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

}  // namespace adanet
