#pragma once

#include <cstdint>
#include <vector>

#include "adanet/graph/graph.h"
#include "adanet/optimizers/optimizer.h"

namespace adanet {

class Archive;

/// An optimizer at work on some parameters: its moments and its count of steps.
class Descent {
 public:
  /// A parameter and the buffer in which its gradient will be at each step.
  struct Variable {
    std::span<float> values;
    std::span<const float> gradient;
    Learning learning;
  };

  Descent(const Optimizer& optimizer, const std::vector<Variable>& variables);

  /// Updates every variable in place. `progress`, from 0 to 1, drives the schedule.
  void step(double progress);

  /// The variables' values, the moments and the count.
  void archive(Archive& state);

 private:
  struct Slot {
    Variable variable;
    Floats means;
    Floats squares;
  };

  template <class Rule>
  void step_with(const Rule& rule, double progress);
  double gradient_norm() const;

  Optimizer optimizer_;
  std::vector<Slot> slots_;
  std::int64_t steps_ = 0;
};

}  // namespace adanet
