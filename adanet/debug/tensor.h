#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace adanet::debug {

enum class Mode : std::uint8_t { train, eval };
constexpr std::array<const char*, 2> names_of(Mode /*any*/) { return {"train", "eval"}; }

// The names that the built-in collections and the rules go by.
inline constexpr const char* loss_name = "loss";
inline constexpr const char* heldout_loss_name = "heldout_loss";
inline constexpr const char* gradient_prefix = "gradients/";
inline constexpr const char* activation_prefix = "activations/";
inline constexpr const char* metric_prefix = "metrics/";

/// Borrowed values of a job, under a name.
struct Watched {
  std::string name;
  std::vector<std::size_t> dimensions;
  std::span<const float> values;
  bool is_relu_output = false;
};

/// A job after a training step or an evaluation.
struct Moment {
  Mode mode = Mode::train;
  /// The training step just taken, counted from 0.
  std::int64_t step = 0;
  /// On the step's rows, or on the held-out rows.
  double loss = 0;
  /// Called only if something looks at this moment. Causes come before their effects in the list.
  std::function<std::span<const Watched>()> tensors;
};

enum class Reduction : std::uint8_t {
  min,
  max,
  mean,
  std,
  l1,
  l2,
  abs_min,
  abs_max,
  abs_mean,
  abs_std,
  abs_l1,
  abs_l2
};
constexpr std::array<const char*, 12> names_of(Reduction /*any*/) {
  return {"min", "max", "mean", "std", "l1", "l2", "abs_min", "abs_max", "abs_mean", "abs_std", "abs_l1", "abs_l2"};
}

/// NaN if there is no value, or if any is NaN. `std` divides by the number of values.
double reduce(Reduction reduction, std::span<const float> values);

}  // namespace adanet::debug
