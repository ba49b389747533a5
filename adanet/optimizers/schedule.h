#pragma once

#include <array>
#include <cstdint>

#pragma GCC visibility push(default)
namespace adanet {

class OptionList;

/// How the learning rate changes as training goes from 0 to 1.
struct Schedule {
  enum class Curve : std::uint8_t { constant, linear, cosine, exponential, cycles };
  friend constexpr std::array<const char*, 5> names_of(Curve /*any*/) {
    return {"constant", "linear", "cosine", "exponential", "cycles"};
  }

  Curve curve = Curve::constant;
  double warmup = 0;
  double final_factor = 0.01;

  /// What multiplies the learning rate at this point of training.
  double factor(double progress) const;

  void declare(OptionList& options);
};

}  // namespace adanet
#pragma GCC visibility pop
