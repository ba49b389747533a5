#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#pragma GCC visibility push(default)
namespace adanet {

/// A SplitMix64 stream. The standard distributions differ between libraries, so the few we need are here.
class Random {
 public:
  Random() = default;
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// An independent stream that depends only on this one's position and the key. This one does not advance.
  Random fork(std::uint64_t key) const;
  Random fork(std::string_view key) const;

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31U);
  }

  /// Uniform over 0 … bound − 1, for bounds under 2³².
  std::size_t below(std::size_t bound) { return ((bits() >> 32U) * bound) >> 32U; }

  /// Uniform over [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double log_uniform(double low, double high);
  double normal();

  template <class T>
  void shuffle(std::span<T> values) {
    for (std::size_t left = values.size(); left > 1; --left) std::swap(values[left - 1], values[below(left)]);
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace adanet
#pragma GCC visibility pop
