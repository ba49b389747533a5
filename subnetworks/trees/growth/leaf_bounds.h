#pragma once

#include <vector>

#include "subnetworks/trees/growth/split.h"

namespace adanet::trees {

/// Keeps a tree monotone. A split of a monotone column puts a bound midway between its two sides' Newton steps, which
/// no leaf below either side may cross.
class LeafBounds {
 public:
  /// Forgets the last tree. No step of the new one is longer than `longest_step`.
  void start_tree(const SplitRules& rules, const RowCells& cells, double longest_step, const Sum* root);
  /// Adds the node's two children, whose cells these are. `direction` is that of its split.
  void divide(std::size_t node, float direction, const Sum* left, const Sum* right);

  /// It lasts until the next node is added.
  StepBounds of(std::size_t node) const;
  /// The nearest step that the node allows, in the units of the derivatives.
  double confine(std::size_t node, std::size_t output, double step) const;

 private:
  struct Part {
    float lowest = 0;
    float highest = 0;
    float step = 0;
  };

  Part part(std::size_t node, std::size_t output) const;
  void set_part(std::size_t node, std::size_t output, Part part);
  float free_step(const Sum* cell, std::size_t output) const;

  SplitRules rules_;
  /// A step of 1 in the units of the cells. It is a power of two, so converting is exact.
  double unit_ = 1;
  /// The outputs, padded to whole vectors.
  std::size_t stride_ = 0;
  /// For each node, the three lists of its `StepBounds`.
  std::vector<float> values_;
};

}  // namespace adanet::trees
