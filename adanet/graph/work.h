#pragma once

#include <cstddef>

namespace adanet {

/// What some computing takes on the reference machine, split by what makes other machines faster or slower.
struct Work {
  // Nanoseconds.
  double in_vectors = 0;
  double one_by_one = 0;
  /// Putting trees' splits to vectors of rows. Wider vectors speed it much less than they do a product.
  double in_sweeps = 0;
  /// Of weights, trees and the ops themselves. A batch reads them once for all its rows, so they count only for a row
  /// alone.
  double bytes = 0;

  constexpr Work& operator+=(const Work& more) {
    in_vectors += more.in_vectors;
    one_by_one += more.one_by_one;
    in_sweeps += more.in_sweeps;
    bytes += more.bytes;
    return *this;
  }
  friend constexpr Work operator+(Work a, const Work& b) { return a += b; }
  friend constexpr Work operator*(std::size_t count, const Work& each) {
    const auto times = static_cast<double>(count);
    return {times * each.in_vectors, times * each.one_by_one, times * each.in_sweeps, times * each.bytes};
  }
};

/// On one core of a Zen 3 server with AVX2. benchmarks/compact.py checks the estimates that they add up to.
namespace cost {

/// Within a matrix product.
inline constexpr Work multiply_add{.in_vectors = 0.022};
/// Reading or writing one value in a vector loop.
inline constexpr Work move{.in_vectors = 0.2};
/// An exponential or the like in a vector loop.
inline constexpr Work function{.in_vectors = 1.3};
/// One value handled alone, such as a look-up.
inline constexpr Work pick{.one_by_one = 0.9};
/// Starting an op, which a batch does once for all its rows.
inline constexpr Work op{.one_by_one = 24, .bytes = 900};
inline constexpr Work byte{.bytes = 1};

}  // namespace cost

}  // namespace adanet
