// docs/graphs.md and docs/deployment.md.

#include <adanet/graph/image_layers.h>
#include <adanet/graph/layers.h>
#include <adanet/graph/module.h>
#include <adanet/graph/networks.h>
#include <adanet/graph/ops.h>
#include <adanet/model/graph_file.h>
#include <adanet/model/parameter_file.h>
#include <adanet/serving/adanet.h>
#include <adanet/serving/model.h>

#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <sstream>

#include "surface.h"

namespace {

using namespace adanet;

class Residual : public Module {
 public:
  using Module::Module;
  Value operator()(Value input) const {
    return scoped(input, [](Value x) { return x + dense(relu(dense(x, 16, "inner")), x.width(), "outer"); });
  }
};

Values every_op(const Values& inputs) {
  const Value x = inputs[0];
  Graph& graph = x.graph();
  const Value codes = select_columns(x, {0});
  const Value two = constant(graph, {{1}}, std::array{2.F});
  const Value weights = normal_parameter(graph, "weights", {{4, 4}}, 1);
  const Value bias = uniform_parameter(graph, "bias", {{4}}, 1);
  const Value waves = normal_parameter(graph, "waves", {{1, 2}}, 1);

  Value image = augment(reshape(x, {2, 2, 1}), {.flip = true});
  image = layer_norm(batch_norm(convolution(image, 4, "stem", {.stride = 1, .bias = false}), "batch"), "layer");
  image = convolve(image, normal_parameter(graph, "window", {{1, 1, 4, 4}}, 1), bias);
  const Value tokens = attention(project(reshape(x, {2, 2}), 4, "tokens"), "attention", {.heads = 2});
  const Value pairs = matmul(softmax(tokens, 1), swapaxes(transpose(slice(tokens, 1, 0, 1), {0, 1, 2}), 1, 2));
  const Value sizes = sqrt(power(stop_gradient(-x), 2) + filled_parameter(graph, "floor", {{4}}, 1));
  return {
      concat({(x - x) * x / two + 1.F, weighted_sum({x, x * 2.F}, {1, 1}), for_each_row(two, x)}),
      softmax(activate(dropout(affine(x, weights, bias), 0.5), Activation::silu)),
      logarithm(exponential(standardize(codes, {1}, {2}))),
      concat({is_missing(codes), one_hot(codes, {0}, {2}), piecewise_linear(codes, Matrix{{0}, {1}}, Matrix{{0}, {3}}),
              embedding(codes, normal_parameter(graph, "table", {{2, 3}}, 1), {2})}),
      periodic_embedding(codes, waves, waves, normal_parameter(graph, "mixes", {{1, 3, 2}}, 1)),
      global_pool(pool(image, Pooling::max, 2, 2), Pooling::average),
      sum(pairs, 1) + mean(pairs, 1) + max(pairs, 1),
      where(greater(x, 0) + less(x, 0) + equal(x, 0), minimum(sizes, 1), maximum(sizes, 1)),
      greater_equal(x, 0) + less_equal(x, 0),
  };
}

void use_ops() {
  Graph graph;
  const Values outputs = record(graph, {Shape::rows_of(4)}, every_op);
  const std::vector<Matrix> results = call(graph, "default", {Matrix{{1, 2, 3, 4}}});
  expect(results[0] == Matrix{{1, 1, 1, 1, 3, 6, 9, 12, 2}}, "ops do their arithmetic");
  expect(!mean(outputs[0]).shape().batched, "a mean is one number");
  expect(extract({outputs[2]}).nodes().size() < graph.nodes().size(), "a part of a graph is smaller");
}

void use_modules_and_files() {
  const Matrix rows{{1, 2}};
  const auto graph_of = [](const Residual& module) {
    Graph graph;
    record(graph, "gate", {Shape::rows_of(2)},
           [&](const Values& x) { return Values{x[0] * sigmoid(module(module(x[0])))}; });
    return graph;
  };
  const Residual block("block");
  save_graph(parse_graph(serialize_graph(graph_of(block))), "gate.adanet");
  const std::vector<Matrix> expected = call(load_graph("gate.adanet"), "gate", {rows});

  save_parameters(block.parameters(), "block.safetensors");
  std::stringstream stream;
  write_parameters(load_parameters("block.safetensors"), stream, ParameterFormat::adanet);
  const Parameters read = parse_parameters(serialize_parameters(read_parameters(stream), ParameterFormat::safetensors));
  const Residual other("block", 1);
  const Graph graph = graph_of(other);
  expect(call(graph, "gate", {rows}) != expected, "another seed gives other parameters");
  other.load(read);
  assign(other.parameters(), read);
  expect(call(graph, "gate", {rows}) == expected, "parameters come back from files");
  const Residual third("block", 2, std::make_shared<Parameters>(read));
  expect(call(graph_of(third), "gate", {rows}) == expected, "a module starts from a store");
}

}  // namespace

void use_graphs() {
  use_ops();
  use_modules_and_files();
}

void use_serving(const std::string& model_path) {
  std::ifstream file(model_path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const std::array row{serving::Cell{.text = "0.25"}, serving::Cell{.number = 0.5}};

  const serving::Model model = serving::Model::load(model_path);
  std::array<double, 1> sum{};
  model.predict(row, sum);
  expect(std::abs(sum[0] - 0.75) < 0.1, "the C++ class predicts");
  expect(serving::Model::parse(bytes).columns().size() == 2 && model.outputs().size() == 1, "it knows its shape");

  expect(adanet_load("absent") == nullptr && *adanet_last_error() != 0 && *adanet_version() != 0, "C hears of faults");
  adanet_model* in_c = adanet_load_bytes(bytes.data(), bytes.size());
  double again = 0;
  expect(adanet_predict(in_c, row.data(), 1, &again) == 0 && again == sum[0], "C predicts the same");
  expect(adanet_column_count(in_c) == 2 && adanet_column_name(in_c, 0) == std::string("column_1") &&
             adanet_column_kind(in_c, 0) == ADANET_NUMBER,
         "C knows the columns");
  expect(adanet_output_count(in_c) == 1 && adanet_output_name(in_c, 0) == std::string("prediction") &&
             adanet_output_class(in_c, 0) == nullptr,
         "C knows the outputs");
  expect(adanet_target_count(in_c) == 1 && adanet_predicted_class(in_c, &again, 0) == nullptr, "a number has no class");
  adanet_free(in_c);
}
