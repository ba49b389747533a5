#include <boost/test/unit_test.hpp>
#include <sstream>

#include "adanet/graph/image_layers.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/module.h"
#include "adanet/model/graph_file.h"
#include "adanet/model/parameter_file.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

const Shape three = Shape::rows_of(3);

class Residual : public Module {
 public:
  using Module::Module;
  Value operator()(Value input) const {
    return scoped(input, [](Value x) { return x + relu(dense(x, x.width(), "layer")) * 2; });
  }
};

/// Its submodule is a temporary, with other initial values in every call.
class Net : public Module {
 public:
  using Module::Module;
  Value features(Value input) const {
    return scoped(input, [&](Value x) { return Residual("block", ++calls_)(x); });
  }
  Values operator()(const Values& inputs) const {
    const Value hidden = features(inputs[0]);
    return scoped({hidden, inputs[1]}, [](const Values& x) { return Values{dense(x[0], 3, "out") + x[1], x[0]}; });
  }

 private:
  mutable std::uint64_t calls_ = 0;
};

Matrix random_rows(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Random random(seed);
  Matrix matrix(rows, columns);
  for (float& value : matrix.flat()) value = static_cast<float>(random.normal());
  return matrix;
}

// The same modules in plain loops, for rows of three.
using Numbers = std::vector<double>;

Numbers plain_dense(const Numbers& x, const Parameters& parameters, const std::string& path) {
  Numbers result(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    result[i] = parameters.at(path + "/bias").values->at(i % 3);
    for (std::size_t k = 0; k < 3; ++k) {
      result[i] += x[i / 3 * 3 + k] * parameters.at(path + "/weights").values->at(3 * k + i % 3);
    }
  }
  return result;
}

Numbers plain_residual(const Matrix& rows, const Parameters& parameters, const std::string& name) {
  Numbers x(rows.flat().begin(), rows.flat().end());
  const Numbers inner = plain_dense(x, parameters, name + "/layer");
  for (std::size_t i = 0; i < x.size(); ++i) x[i] += 2 * std::max(inner[i], 0.0);
  return x;
}

struct Recorded {
  explicit Recorded(std::uint64_t seed = 1, std::shared_ptr<Parameters> store = std::make_shared<Parameters>())
      : net("net", seed, std::move(store)), outputs(record(graph, "net", {three, three}, std::cref(net))) {}

  void check_matches(const Graph& other, std::size_t rows) const {
    const Matrix a = random_rows(rows, 3, 1);
    const Matrix b = random_rows(rows, 3, 2);
    const Numbers hidden = plain_residual(a, net.parameters(), "net/block");
    Numbers sum = plain_dense(hidden, net.parameters(), "net/out");
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += b.flat()[i];
    const std::vector<Matrix> results = call(other, "net", {a, b});
    BOOST_TEST(near(results.at(0).flat(), sum));
    BOOST_TEST(near(results.at(1).flat(), hidden));
  }
  std::vector<Matrix> sample() const { return call(graph, "net", {x, x}); }

  Graph graph;
  Net net;
  Values outputs;
  Matrix x = random_rows(5, 3, 7);
};

Function alone(const std::function<Value(Value)>& function) {
  return [=](const Values& inputs) { return Values{function(inputs[0])}; };
}

BOOST_FIXTURE_TEST_SUITE(graph_definitions, Recorded)

BOOST_AUTO_TEST_CASE(rule_1_a_module_a_method_and_a_function_record_graphs_that_match) {
  check_matches(graph, 4);
  record(graph, "method", {three}, alone([&](Value input) { return net.features(input); }));
  BOOST_TEST(near(call(graph, "method", {x})[0].flat(), plain_residual(x, net.parameters(), "net/block")));
  record(graph, "function", {three, three}, [](const Values& in) { return Values{in[0] * in[1], in[0] - in[1]}; });
  BOOST_CHECK((call(graph, "function", {Matrix{{1, 2, 3}}, Matrix{{4, 5, 7}}}) ==
               std::vector{Matrix{{4, 10, 21}}, Matrix{{-3, -3, -4}}}));
}

BOOST_AUTO_TEST_CASE(rule_1_a_convolution_records_too) {
  record(graph, "image", {{{1, 3, 1}, true}},
         alone([](Value image) { return image + convolution(image, 1, "filter"); }));
  const Floats& weights = *graph.parameters().at("filter/weights").values;
  Numbers expected(x.flat().begin(), x.flat().end());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    // Only the window's middle row meets an image that is one pixel high.
    for (std::size_t pixel = 0; pixel < 3; ++pixel) {
      if (const std::size_t tap = pixel + 1 - i % 3; tap < 3) expected[i] += x(i / 3, pixel) * weights[3 + tap];
    }
  }
  BOOST_TEST(near(call(graph, "image", {x})[0].flat(), expected));
}

BOOST_AUTO_TEST_CASE(rule_2_a_file_holds_named_networks_in_order_over_one_store) {
  const std::size_t parameters = graph.parameters().size();
  record(graph, "again", {three, three}, std::cref(net));
  const Graph loaded = parse_graph(serialize_graph(graph));
  BOOST_TEST(loaded.networks().size() == 2U);
  BOOST_TEST(loaded.networks().at(1).name == "again");
  BOOST_TEST(loaded.parameters().size() == parameters);
  BOOST_CHECK(call(loaded, "again", {x, x}) == sample());
  BOOST_TEST(refuses<GraphError>([&] { call(loaded, "agian", {x, x}); }, {"agian", "again"}));
  BOOST_TEST(refuses<GraphError>([&] { call(loaded, "again", {x}); }, {"2 inputs"}));
  BOOST_TEST(refuses<GraphError>([&] { record(graph, "net", {three, three}, std::cref(net)); }, {"two networks"}));
}

BOOST_AUTO_TEST_CASE(rule_2_modules_without_a_name_land_in_one_network_in_order) {
  const Residual first("first");
  const Residual second("second");
  record(graph, {three}, alone(first));
  record(graph, {three}, alone(second));
  const Matrix other = random_rows(5, 3, 8);
  const std::vector<Matrix> results = call(parse_graph(serialize_graph(graph)), default_network, {x, other});
  BOOST_TEST(near(results.at(0).flat(), plain_residual(x, first.parameters(), "first")));
  BOOST_TEST(near(results.at(1).flat(), plain_residual(other, second.parameters(), "second")));
}

BOOST_AUTO_TEST_CASE(rule_3_an_output_yields_only_what_it_needs_frozen_parameters_included) {
  const Value shifted = outputs[1] + graph.parameter("frozen", {{3}}, {1, 2, 3}, {.trainable = false});
  const Graph part = extract({shifted});
  BOOST_TEST(!part.parameters().contains("net/out/weights"));
  BOOST_TEST(!part.parameters().at("frozen").learning.trainable);
  Numbers expected = plain_residual(x, net.parameters(), "net/block");
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] += static_cast<double>(1 + i % 3);
  BOOST_TEST(near(call(part, default_network, {x})[0].flat(), expected));
}

BOOST_AUTO_TEST_CASE(rule_4_a_saved_graph_matches_at_any_batch_size) {
  const Scratch folder;
  save_graph(graph, folder.path("net.adanet"));
  const Graph loaded = load_graph(folder.path("net.adanet"));
  for (const std::size_t rows : {1, 7, 300}) check_matches(loaded, rows);
  BOOST_CHECK(serialize_graph(loaded) == folder.read("net.adanet"));
}

BOOST_AUTO_TEST_CASE(rule_5_a_second_instance_matches_after_loading_by_any_route) {
  const Scratch folder;
  std::vector<Parameters> sources;
  for (const ParameterFormat format : {ParameterFormat::safetensors, ParameterFormat::adanet}) {
    sources.push_back(parse_parameters(serialize_parameters(net.parameters(), format)));
    std::stringstream stream;
    write_parameters(net.parameters(), stream, format);
    sources.push_back(read_parameters(stream));
    const std::string path = folder.path(format == ParameterFormat::adanet ? "p.adanet" : "p.safetensors");
    save_parameters(net.parameters(), path);
    sources.push_back(load_parameters(path));
  }
  record(graph, {three}, alone(Residual("unrelated")));
  sources.push_back(parse_parameters(serialize_graph(graph)));
  for (const Parameters& source : sources) {
    const Recorded second(2);
    BOOST_CHECK(second.sample() != sample());
    second.net.load(source);
    BOOST_CHECK(second.sample() == sample());
    BOOST_CHECK(Recorded(3, std::make_shared<Parameters>(source)).sample() == sample());
  }
}

BOOST_AUTO_TEST_CASE(rule_6_a_wrong_shape_or_name_is_named_and_changes_nothing) {
  const std::vector<Matrix> before = sample();
  const Parameters other = Recorded(2).net.parameters();
  Parameters source = other;
  source.at("net/out/weights").shape = {{9}};
  BOOST_TEST(refuses<GraphError>([&] { net.load(source); }, {"net/out/weights", "[3, 3]", "[9]"}));
  BOOST_TEST(refuses<GraphError>([&] { Recorded(3, std::make_shared<Parameters>(source)); }, {"net/out/weights"}));
  source.erase("net/out/weights");
  BOOST_TEST(refuses<GraphError>([&] { net.load(source); }, {"net/out/weights", "missing"}));
  BOOST_TEST(
      refuses<GraphError>([&] { Recorded(3, std::make_shared<Parameters>(source)); }, {"net/out/weights", "missing"}));
  BOOST_TEST(refuses<GraphError>([&] { Net("uncalled").load(other); }, {"uncalled", "call it first"}));
  source = other;
  source["net/spare"] = other.at("net/out/bias");
  BOOST_TEST(refuses<GraphError>([&] { net.load(source); }, {"net/spare", "unknown"}));
  BOOST_CHECK(sample() == before);
}

BOOST_AUTO_TEST_CASE(rule_7_a_temporary_submodule_keeps_its_parameters_and_a_reused_path_is_an_error) {
  Graph later;
  record(later, "net", {three, three}, std::cref(net));
  BOOST_CHECK(call(later, "net", {x, x}) == sample());

  const Residual tied("tied");
  const Value twice = tied(tied(outputs[0]));
  BOOST_TEST(refuses<GraphError>([&] { Residual("tied")(twice); }, {"tied/layer/weights", "twice"}));
}

BOOST_AUTO_TEST_CASE(a_submodule_called_by_itself_has_the_values_that_its_parent_loaded) {
  struct Parent : Module {
    using Module::Module;
    Value operator()(Value input) const { return scoped(input, std::cref(block)); }
    Residual block{"block"};
  };
  const Parent loaded("net", 0, std::make_shared<Parameters>(net.parameters()));
  loaded(outputs[0]);
  Graph own;
  record(own, {three}, alone(loaded.block));
  BOOST_TEST(near(call(own, default_network, {x})[0].flat(), plain_residual(x, net.parameters(), "net/block")));
}

BOOST_AUTO_TEST_CASE(a_layer_past_the_limits_is_refused_before_its_values_are_made) {
  Graph large;
  const Value wide = large.input("wide", Shape::rows_of(1 << 20));
  BOOST_TEST(refuses<GraphError>([&] { dense(wide, 1000, "many"); }, {"many/weights", "1048576000", "250000000"}));
  // In 64 bits the product of these sizes wraps around to 2⁶⁰.
  BOOST_TEST(refuses<GraphError>([&] { dense(wide, std::size_t{17} << 40U, "vast"); }, {"vast/weights", "must hold"}));

  BOOST_CHECK_NO_THROW(large.check_room("last", {{250'000'000}}));
  dense(large.input("narrow", three), 1, "first");
  BOOST_TEST(refuses<GraphError>([&] { large.check_room("last", {{250'000'000}}); }, {"250000004"}));
  BOOST_CHECK_NO_THROW(large.check_room("frozen", {{250'000'000}}, {.trainable = false}));
}

BOOST_AUTO_TEST_CASE(a_safetensors_file_cut_short_anywhere_is_refused) {
  const std::string bytes = serialize_parameters(net.parameters(), ParameterFormat::safetensors);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    BOOST_TEST(refuses([&] { parse_parameters(bytes.substr(0, size)); }, {"file"}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
