#include <boost/test/unit_test.hpp>
#include <cmath>
#include <functional>
#include <set>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/executor.h"
#include "adanet/graph/image_layers.h"
#include "adanet/graph/layers.h"
#include "adanet/kernels/images/pooling.h"
#include "adanet/optimizers/descent.h"
#include "tests/support/gradients.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using Dimensions = std::vector<std::size_t>;

/// A graph whose features have the given dimensions.
struct Images {
  explicit Images(const Dimensions& dimensions)
      : x(reshape(graph.input(features_input, Shape::rows_of(Shape{dimensions}.size())), dimensions)) {}

  Value fixed(const Dimensions& dimensions, const std::vector<float>& values) {
    return constant(graph, {dimensions}, values);
  }
  Matrix run(Value output, const Matrix& rows) const { return predict(graph, output.id(), rows); }

  Graph graph;
  Value x;
};

/// `output` in a training step.
Matrix in_training(Value output, const Matrix& rows) {
  Executor executor = Executor::for_training(output.graph(), mean(dense(output, 1, "probe")).id(), rows.rows());
  executor.bind(*executor.find_input(features_input), rows);
  TrainingStep step{.random = Random(5)};
  executor.forward(rows.rows(), &step);
  return Matrix(executor.value(output.id()));
}

/// Checks the gradients of `layer` for three images. Each pixel is a parameter, and any two are further apart than the
/// differences reach, so that no maximum changes hands.
void check_layer(const Dimensions& dimensions, const std::function<Value(Value)>& layer, float step = 1e-2F) {
  Random random(7);
  Graph graph;
  const Value index = graph.input(features_input, Shape::rows_of(1));
  const auto table = [&](const std::string& path, std::size_t width, double spacing, bool trainable) {
    Floats cells(3 * width);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = static_cast<float>(spacing * (static_cast<double>(i) - 1.5 * static_cast<double>(width)));
    }
    random.shuffle(std::span<float>(cells));
    return embedding(index, graph.parameter(path, {{3, width}}, cells, {.trainable = trainable}), {3});
  };
  const std::size_t size = Shape{dimensions}.size();
  const Value output = layer(reshape(table("pixels", size, 1 / static_cast<double>(size), true), dimensions));
  const Value weights = table("loss_weights", output.width(), 1 / static_cast<double>(output.width()), false);
  const Value loss = mean(reshape(output, {output.width()}) * weights);
  on_each_instruction_set([&] { BOOST_TEST(gradients_match_differences(loss, Matrix{{0}, {1}, {2}}, step)); });
}

/// The definition, in doubles. `weights` are [height, width, channels, filters].
std::vector<double> convolved(std::span<const float> image, const Dimensions& size, ConstView weights,
                              const Dimensions& window, const Sliding& sliding) {
  const auto [stride, padding] = sliding;
  std::vector<double> result;
  for (std::size_t top = 0; top + window[0] <= size[0] + 2 * padding; top += stride) {
    for (std::size_t left = 0; left + window[1] <= size[1] + 2 * padding; left += stride) {
      std::vector<double> sums(weights.columns);
      for (std::size_t k = 0; k < weights.rows; ++k) {
        const std::size_t y = top + k / size[2] / window[1] - padding;  // wraps around above the image
        const std::size_t x = left + k / size[2] % window[1] - padding;
        if (y >= size[0] || x >= size[1]) continue;
        const double value = image[(y * size[1] + x) * size[2] + k % size[2]];
        for (std::size_t filter = 0; filter < sums.size(); ++filter) sums[filter] += value * weights(k, filter);
      }
      result.insert(result.end(), sums.begin(), sums.end());
    }
  }
  return result;
}

BOOST_AUTO_TEST_SUITE(image_ops)

BOOST_AUTO_TEST_CASE(a_convolution_gives_the_values_worked_by_hand) {
  Images images({2, 3, 1});
  const Value y = convolve(images.x, images.fixed({2, 2, 1, 1}, {1, 10, 100, 1000}), images.fixed({1}, {0.5}));
  BOOST_TEST(y.shape().to_string() == "[N, 1, 2, 1]");
  BOOST_TEST(near(images.run(y, {{1, 2, 3, 4, 5, 6}}).flat(), {5421.5, 6532.5}));
}

BOOST_AUTO_TEST_CASE(convolutions_of_any_geometry_match_the_definition) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Dimensions window{1 + random.below(4), 1 + random.below(4)};
    const Dimensions size{window[0] + random.below(5), window[1] + random.below(5), 1 + random.below(5)};
    const Sliding sliding{1 + random.below(3), random.below(std::min(window[0], window[1]))};
    const Matrix weights = random_matrix(window[0] * window[1] * size[2], 1 + random.below(90), random);
    const Matrix rows = random_matrix(2, Shape{size}.size(), random);
    Images images(size);
    const Shape shape{{window[0], window[1], size[2], weights.columns()}};
    const Value y = convolve(images.x, constant(images.graph, shape, weights.flat()), {}, sliding);
    const std::vector<double> expected = convolved(rows.row(1), size, weights, window, sliding);
    on_each_instruction_set([&] { BOOST_TEST(near(images.run(y, rows).row(1), expected)); });
  }
}

BOOST_AUTO_TEST_CASE(pooling_gives_the_values_worked_by_hand) {
  Images images({2, 3, 2});
  const Matrix rows{{1, -1, 2, -2, 9, -9, 4, -4, 5, -5, 3, -3}};
  on_each_instruction_set([&] {
    BOOST_TEST(near(images.run(pool(images.x, Pooling::max, 2, 1), rows).flat(), {5, -1, 9, -2}));
    BOOST_TEST(near(images.run(pool(images.x, Pooling::average, 2, 2), rows).flat(), {3, -3}));
    BOOST_TEST(near(images.run(global_pool(images.x, Pooling::max), rows).flat(), {9, -1}));
    BOOST_TEST(near(images.run(global_pool(images.x, Pooling::average), rows).flat(), {4, -4}));
  });
}

BOOST_AUTO_TEST_CASE(equal_maxima_share_one_gradient) {
  const Matrix image{{7, 7, 1, 7}};
  Matrix gradient(1, 4);
  kernels::pool_backward({Pooling::max, {2, 2, 1}, {2, 2}}, image, Matrix{{7}}, Matrix{{3}}, gradient);
  BOOST_TEST(near(gradient.flat(), {3, 0, 0, 0}));
}

BOOST_AUTO_TEST_CASE(layer_normalization_gives_the_values_worked_by_hand) {
  Images images({2, 2});
  const Value y = normalize_layer(images.x, images.fixed({2}, {2, 3}), images.fixed({2}, {10, 20}));
  on_each_instruction_set([&] { BOOST_TEST(near(images.run(y, {{1, 5, 1008, 1000}}).flat(), {8, 23, 12, 17})); });
}

BOOST_AUTO_TEST_CASE(batch_normalization_trains_on_the_batch_and_predicts_from_its_moments) {
  Images images({2});
  const Value scales = images.graph.parameter("scales", {{2}}, {2, 3});
  const Value y = normalize_batch(images.x, scales, images.fixed({2}, {10, 20}), images.fixed({2, 2}, {1, 0, 4, 100}));
  const Matrix rows{{1, 50}, {5, 10}};
  BOOST_TEST(near(images.run(y, rows).flat(), {10, 35, 14, 23}));
  BOOST_TEST(near(in_training(y, rows).flat(), {8, 23, 12, 17}));

  Graph later;
  const Value frozen = later.import(images.graph, y.id());
  BOOST_TEST(near(in_training(frozen, rows).flat(), {10, 35, 14, 23}));
}

BOOST_AUTO_TEST_CASE(running_moments_close_a_tenth_of_their_distance_under_any_optimizer) {
  Images images({1});
  const Value loss = mean(batch_norm(images.x, "norm"));
  Executor executor = Executor::for_training(images.graph, loss.id(), 2);
  const Matrix rows{{8}, {12}};
  executor.bind(*executor.find_input(features_input), rows);
  TrainingStep step;
  executor.forward(2, &step);
  executor.backward();
  const NodeId id = executor.trained_parameters().back();
  const Parameter& moments = images.graph.parameter(id);
  Descent(AdamW{.learning_rate = 5, .clip_norm = 1e-3},
          {{*moments.values, executor.gradient(id).flat(), moments.learning}})
      .step(0);
  BOOST_TEST(near(*moments.values, {0 + (10 - 0) / 10.0, 1 + (4 - 1) / 10.0}));
}

BOOST_AUTO_TEST_CASE(augmentation_makes_every_flip_and_shift_but_only_in_training) {
  Images images({1, 3, 1});
  const Value y = augment(images.x, {.flip = true, .shift = 1});
  const Matrix rows = repeat_row(std::vector<float>{1, 2, 3}, 100);
  BOOST_TEST((images.run(y, rows) == rows));
  const Matrix changed = in_training(y, rows);
  std::set<std::vector<double>> seen;
  for (std::size_t row = 0; row < changed.rows(); ++row) seen.insert(doubles(changed.row(row)));
  const std::set<std::vector<double>> expected{{1, 1, 2}, {1, 2, 3}, {2, 3, 3}, {2, 1, 1}, {3, 2, 1}, {3, 3, 2}};
  BOOST_TEST((seen == expected));
}

BOOST_AUTO_TEST_CASE(convolution_matches_differences) {
  check_layer({4, 3, 2}, [](Value x) { return convolution(x, 3, "same"); }, 0.5F);
  check_layer({6, 5, 1}, [](Value x) { return convolution(x, 2, "strided", {.stride = 2}); }, 0.5F);
  check_layer({6, 4, 2}, [](Value x) { return convolution(x, 2, "sparse", {2, 3, 0, false}); }, 0.5F);
  check_layer({2, 2, 18}, [](Value x) { return convolution(x, 19, "wide", {.size = 1}); }, 0.5F);
  check_layer(
      {3, 4, 2},
      [](Value x) { return convolve(x, normal_parameter(x.graph(), "oblong", {{2, 3, 2, 2}}, 1), {}, {1, 1}); }, 0.5F);
}

BOOST_AUTO_TEST_CASE(pooling_matches_differences) {
  for (const Pooling kind : {Pooling::max, Pooling::average}) {
    check_layer({5, 4, 2}, [&](Value x) { return pool(x, kind, 2, 2); });
    check_layer({4, 4, 2}, [&](Value x) { return pool(x, kind, 3, 1); });
    check_layer({2, 1, 17}, [&](Value x) { return global_pool(x, kind); });
  }
}

BOOST_AUTO_TEST_CASE(normalization_matches_differences) {
  for (const Dimensions& dimensions : {Dimensions{19}, Dimensions{4, 3, 3}}) {
    const std::size_t channels = dimensions.back();
    const auto drawn = [&](Value x, const char* path) { return normal_parameter(x.graph(), path, {{channels}}, 1); };
    check_layer(
        dimensions, [&](Value x) { return normalize_layer(x, drawn(x, "scales"), drawn(x, "offsets")); }, 2e-3F);
    check_layer(
        dimensions,
        [&](Value x) {
          const Value moments = constant(x.graph(), {{2, channels}}, Floats(2 * channels));
          return normalize_batch(x, drawn(x, "scales"), drawn(x, "offsets"), moments);
        },
        2e-3F);
  }
}

BOOST_AUTO_TEST_CASE(wrong_shapes_are_refused_by_name) {
  Images images({4, 4, 3});
  const Value x = images.x;
  const Value weights = images.fixed({1, 1, 2, 1}, {1, 1});
  BOOST_TEST(refuses<GraphError>([&] { convolve(x, weights, {}); }, {"convolve", "[N, 4, 4, 3]", "[1, 1, 2, 1]"}));
  BOOST_TEST(refuses<GraphError>([&] { convolution(x, 1, "a", {.size = 5, .padding = 0}); }, {"must fit"}));
  BOOST_TEST(refuses<GraphError>([&] { convolution(x, 1, "b", {.padding = 3}); }, {"padding"}));
  BOOST_TEST(refuses<GraphError>([&] { pool(x, Pooling::max, 2, 0); }, {"pool", "stride"}));
  BOOST_TEST(refuses<GraphError>([&] { pool(reshape(x, {48}), Pooling::max, 2, 2); }, {"expected images"}));
  BOOST_TEST(refuses<GraphError>([&] { reshape(x, {47}); }, {"reshape", "as many values"}));
  BOOST_TEST(refuses<GraphError>([&] { normalize_layer(x, weights, weights); }, {"[channels]"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
