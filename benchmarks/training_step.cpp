// Times the training step of a ReLU network under Adam, on one thread, for training_step.py.
//
//   training_step SECONDS BATCH INPUTS HIDDEN... OUTPUTS
//
// It prints microseconds per step. A step draws and standardises its batch too, as it does in a search.

#include <fmt/format.h>

#include <iostream>

#include "adanet/data/split/splitter.h"
#include "adanet/machine/threads.h"
#include "subnetworks/networks/dnn.h"

namespace adanet {
namespace {

Problem random_problem(std::size_t rows, std::size_t inputs, std::size_t outputs) {
  Problem problem{.data = {Matrix(rows, inputs), Matrix(rows, 1)}};
  problem.schema.features.resize(inputs);
  problem.schema.targets.resize(1);
  if (outputs > 1) problem.schema.targets[0] = {.task = Task::multiclass, .classes = std::vector<std::string>(outputs)};
  problem.head = make_head(problem.schema.targets);
  Random random;
  for (float& value : problem.data.features.flat()) value = static_cast<float>(random.normal());
  for (float& label : problem.data.labels.flat()) {
    label = outputs > 1 ? static_cast<float>(random.below(outputs)) : static_cast<float>(random.normal());
  }
  problem.splits = Splitter(problem.data, false, random).none();
  return problem;
}

double microseconds_per_step(double seconds, int batch, const std::vector<int>& widths) {
  const Problem problem = random_problem(16 * static_cast<std::size_t>(batch), widths.front(), widths.back());
  const Dnn builder({.hidden = {widths.begin() + 1, widths.end() - 1}, .training = {.batch_size = batch}});
  const FrozenEnsemble none;
  Graph graph;
  BuildContext building({problem, none}, graph);
  TrainContext context(building, builder.build(building));
  const TrainOpSpec spec = builder.train_op(context);

  constexpr int warm_up = 20;
  for (int step = 0; step < warm_up; ++step) spec.op->step({});
  const Stopwatch watch;
  std::int64_t steps = 0;
  for (; watch.seconds() < seconds; ++steps) spec.op->step({steps});
  return 1e6 * watch.seconds() / static_cast<double>(steps);
}

}  // namespace
}  // namespace adanet

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 4) throw std::invalid_argument("usage: training_step SECONDS BATCH INPUTS HIDDEN... OUTPUTS");
  std::vector<int> widths;
  for (const std::string& word : std::span(words).subspan(2)) widths.push_back(std::stoi(word));
  adanet::with_threads(
      1, [&] { fmt::print("{}\n", adanet::microseconds_per_step(std::stod(words[0]), std::stoi(words[1]), widths)); });
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
