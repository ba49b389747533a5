#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "adanet/debug/store.h"

namespace adanet::debug {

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

}  // namespace adanet::debug
