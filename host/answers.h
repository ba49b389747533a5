#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/base/setting.h"
#include "adanet/predict/decoder.h"

namespace adanet::host {

/// What is wanted of each target. For a number, both are the number.
enum class Answer : std::uint8_t {
  /// The position of its predicted class.
  decision,
  /// The probability of each of its classes. They sum to 1 as doubles.
  probabilities,
};

/// Numbers for a host to keep, row after row.
struct Grid {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<double> values;
};

/// With no rows yet.
Grid grid_for(const Schema& schema, Answer answer);
/// Adds a row for each row of a model's outputs.
void append_answers(const Decoder& decoder, ConstView outputs, Answer answer, Grid& grid);
/// The same for an `IntervalPredictor`'s bounds of these targets.
void append_bounds(const Schema& schema, std::span<const std::size_t> targets, ConstView bounds, Grid& grid);

/// A map for each target: its `name`, its `classes` by name and as typed `values`, and its held-out `columns` that hold
/// labels.
Setting describe_targets(const Schema& schema);

}  // namespace adanet::host
