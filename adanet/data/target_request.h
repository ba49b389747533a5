#pragma once

#include <optional>
#include <string>

#include "adanet/data/schema.h"

#pragma GCC visibility push(default)
namespace adanet {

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
};

}  // namespace adanet
#pragma GCC visibility pop
