// A network whose last layer is many formulas of its 24 inputs, side by side. tests/outside/test_ops.py has the same
// ones in NumPy, in the same order.

#include <adanet/plugin.h>

#include <cmath>

namespace {

using namespace adanet;

std::vector<Value> formulas(Value x) {
  // sin(1), sin(2) and so on.
  const auto sines = [&](const std::vector<std::size_t>& dimensions) {
    std::vector<float> values(Shape{dimensions}.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::sin(static_cast<float>(i + 1));
    return constant(x.graph(), {dimensions}, values);
  };
  const Value cube = reshape(x, {2, 3, 4});
  const Value sheet = reshape(x, {4, 6});
  return {
      cube + sines({4}),
      cube * sines({3, 1}),
      sines({1, 2, 1, 4}) - cube,
      reshape(x, {24, 1}) * slice(reshape(x, {1, 24}), 2, 0, 3),
      slice(x, 1, 0, 1) / (sines({5}) + 2),
      1 - 2 / (x * x + 1),
      minimum(cube, sines({2, 1, 1})),
      maximum(-x, 0.25),
      power(x, 3) + power(x, 2) + power(x * x + 1, -0.7) + power(2, x) + power(x * x + 0.5, x),
      sqrt(exponential(x)) + logarithm(x * x + 0.1),
      where(greater(cube, sines({4})), cube, sines({3, 1})),
      where(less_equal(x, 0), 1, x) + less(x, 1) + greater_equal(x, -1) + equal(maximum(x, 0), 0),
      transpose(cube, {0, 3, 1, 2}),
      swapaxes(cube, 1, -2),
      slice(cube, -1, 1, 100, 2),
      slice(cube, 2, -2, 3),
      concat({cube, slice(cube, 2, 0, 1) * 2}, 2),
      concat({sheet, sheet * sheet}),
      sum(cube, 1),
      sum(x, -1),
      cube - mean(cube, 2, true),
      max(cube, -1),
      max(x, 1, true) + max(sines({3, 24}), 0),
      softmax(cube),
      softmax(cube, 1),
      x * softmax(sines({24})),
      stop_gradient(x),
      matmul(x, sines({24, 5})),
      matmul(x, sines({24})),
      matmul(cube, sines({4, 5})),
      matmul(cube, sines({2, 4, 5})),
      matmul(reshape(x, {1, 1, 24}), sines({3, 24, 2})),
      matmul(sheet, swapaxes(sheet, 1, 2)),
      matmul(cube, reshape(x, {1, 4, 6})),
      matmul(sines({5, 3}), cube),
      matmul(sines({4}), sheet),
      x + reshape(matmul(sines({2, 3, 5}), sines({5, 4})), {24}),
      relu(affine(sheet, sines({6, 3}), sines({3}))),
      normalize_layer(sheet, sines({6}), sines({6})),
  };
}

class Formulas final : public Builder {
 public:
  std::string name() const override { return "formulas"; }

  Subnetwork build(BuildContext& context) const override {
    std::vector<Value> parts = formulas(context.features());
    for (Value& part : parts) part = reshape(part, {part.width()});
    const Value all = concat(parts);
    return {.last_layer = all, .logits = dense(all, context.logits_dimension(), "logits")};
  }

  TrainOpSpec train_op(TrainContext& context) const override { return minimize(context, context.loss(), Adam{}); }
};

}  // namespace

ADANET_PLUGIN(registry) { registry.add<Builder, Formulas, NoOptions>("formulas", "Every op."); }
