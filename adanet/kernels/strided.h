#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace adanet::kernels {

/// An order in which to visit an array: nested loops, outermost first, each with its step through the array. A step of
/// 0 visits the same values again.
class Walk {
 public:
  struct Loop {
    std::size_t size;
    std::size_t stride;
  };

  explicit Walk(std::size_t start = 0) : start_(start) {}

  /// Adds a loop inside the others. Loops that run on from each other become one.
  Walk& then(std::size_t size, std::size_t stride) {
    if (size == 1) return *this;
    if (count_ > 0 && loops_[count_ - 1].stride == size * stride) size *= loops_[--count_].size;
    loops_.at(count_++) = {size, stride};
    return *this;
  }

  std::size_t start() const { return start_; }
  std::span<const Loop> loops() const { return std::span(loops_).first(count_); }

 private:
  // Each loop at least doubles the values, and a row has at most 2³⁰.
  std::array<Loop, 32> loops_{};
  std::size_t count_ = 0;
  std::size_t start_;
};

// `dense` has a value for each step of the walk.
void gather(const Walk& walk, const float* array, float* dense);
void scatter(const Walk& walk, const float* dense, float* array);
void scatter_add(const Walk& walk, const float* dense, float* array);
/// Keeps the larger at each place. NaN prevails.
void scatter_max(const Walk& walk, const float* dense, float* array);

}  // namespace adanet::kernels
