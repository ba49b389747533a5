#pragma once

#include <map>
#include <optional>
#include <string>

#include "adanet/data/schema.h"

#pragma GCC visibility push(default)
namespace adanet {

/// What the rows of each class count for in training.
struct ClassWeights {
  /// Whether every class counts for the same in all.
  bool is_balanced = false;
  /// Those that it leaves out count for 1.
  std::map<std::string, double> by_name;

  bool is_set() const { return is_balanced || !by_name.empty(); }
};

/// A column that a head wants as a target, and how to read it.
struct TargetRequest {
  std::string name;
  /// Unset: inferred from the cells.
  std::optional<Task> task;
  std::optional<std::string> positive;
  /// For counts and rates: a negative label is an error, and labels keep their true zero.
  bool nonnegative = false;
  /// See `Target::head`.
  std::string head;
  ClassWeights class_weights = ClassWeights();
  /// With `nonnegative`, for a loss that divides by the label: 0 is an error too.
  bool nonzero = false;
};

}  // namespace adanet
#pragma GCC visibility pop
