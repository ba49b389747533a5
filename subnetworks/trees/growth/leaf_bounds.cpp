#include "subnetworks/trees/growth/leaf_bounds.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace adanet::trees {

void LeafBounds::start_tree(const SplitRules& rules, const RowCells& cells, double longest_step, const Sum* root) {
  rules_ = rules;
  unit_ = double{cells.gradient_scale()} / cells.hessian_scale();
  stride_ = (rules.layout.outputs + overread - 1) / overread * overread;
  values_.assign(3 * stride_, 0);
  constexpr double beyond_any_step = 0x1p40;
  const auto limit = static_cast<float>(std::min(longest_step * unit_, beyond_any_step));
  for (std::size_t k = 0; k < rules.layout.outputs; ++k)
    set_part(0, k, {-limit, limit, std::clamp(free_step(root, k), -limit, limit)});
}

void LeafBounds::divide(std::size_t node, float direction, const Sum* left, const Sum* right) {
  const std::size_t first_child = values_.size() / (3 * stride_);
  values_.resize(values_.size() + 6 * stride_);
  for (std::size_t k = 0; k < rules_.layout.outputs; ++k) {
    const Part parent = part(node, k);
    const auto child = [&](const Sum* cell) {
      return Part{parent.lowest, parent.highest, std::clamp(free_step(cell, k), parent.lowest, parent.highest)};
    };
    Part on_left = child(left);
    Part on_right = child(right);
    if (direction != 0) {
      Part& lower = direction > 0 ? on_left : on_right;
      Part& upper = direction > 0 ? on_right : on_left;
      // The split was chosen for its other outputs.
      if (lower.step > upper.step) lower.step = upper.step = parent.step;
      lower.highest = upper.lowest = std::midpoint(lower.step, upper.step);
    }
    set_part(first_child, k, on_left);
    set_part(first_child + 1, k, on_right);
  }
}

StepBounds LeafBounds::of(std::size_t node) const {
  const float* first = &values_[3 * stride_ * node];
  return {first, first + stride_, first + 2 * stride_};
}

double LeafBounds::confine(std::size_t node, std::size_t output, double step) const {
  const Part allowed = part(node, output);
  return std::clamp(step, allowed.lowest / unit_, allowed.highest / unit_);
}

LeafBounds::Part LeafBounds::part(std::size_t node, std::size_t output) const {
  const StepBounds bounds = of(node);
  return {bounds.lowest[output], bounds.highest[output], bounds.steps[output]};
}

void LeafBounds::set_part(std::size_t node, std::size_t output, Part part) {
  float* first = &values_[3 * stride_ * node + output];
  first[0] = part.lowest;
  first[stride_] = part.highest;
  first[2 * stride_] = part.step;
}

float LeafBounds::free_step(const Sum* cell, std::size_t output) const {
  const auto gradient = static_cast<float>(cell[output]);
  const float pull = std::copysign(std::max(std::abs(gradient) - rules_.l1, 0.F), -gradient);
  return pull / (static_cast<float>(cell[rules_.layout.outputs + output]) + rules_.l2);
}

}  // namespace adanet::trees
