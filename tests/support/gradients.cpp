#include "tests/support/gradients.h"

#include <cmath>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/executor.h"

namespace adanet::testing {

Verdict gradients_match_differences(Value loss, ConstView features, float step) {
  const Graph& graph = loss.graph();
  // The spare capacity and the second backward pass expose a gradient that reads stale rows or adds to old values.
  Executor executor = Executor::for_training(graph, loss.id(), features.rows + 2);
  if (const auto input = executor.find_input(features_input)) executor.bind(*input, features);
  const auto forward = [&]() -> double {
    TrainingStep training{.random = Random(1)};
    executor.forward(features.rows, &training);
    return executor.value(loss.id())(0, 0);
  };
  for (int pass = 0; pass < 2; ++pass) {
    forward();
    executor.backward();
  }

  for (NodeId id = 0; id < graph.nodes().size(); ++id) {
    if (graph.node(id).kind != Node::Kind::parameter || !graph.parameter(id).learning.trainable) continue;
    std::vector<double> differences;
    double largest = 0;
    for (float& value : *graph.parameter(id).values) {
      const float original = value;
      value = original + step;
      const double above = forward();
      value = original - step;
      differences.push_back((above - forward()) / (2 * step));
      value = original;
      largest = std::max(largest, std::abs(differences.back()));
    }
    // Errors count against the parameter's largest slope, so that small gradients cannot pass by being small.
    std::vector<double> gradient;
    for (const float slope : executor.gradient(id).flat()) gradient.push_back(slope / largest);
    for (double& slope : differences) slope /= largest;
    Verdict verdict = largest > 0 ? near(gradient, differences, 5e-3) : Verdict(false);
    if (!verdict) {
      verdict.message() << " in the gradient of " << graph.node(id).name << ", as a share of " << largest;
      return verdict;
    }
  }
  return true;
}

}  // namespace adanet::testing
