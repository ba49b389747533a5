#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace adanet {

enum class ColumnType : std::uint8_t { numeric, categorical };
constexpr std::array<const char*, 2> names_of(ColumnType /*any*/) { return {"numeric", "categorical"}; }

enum class Task : std::uint8_t { regression, binary, multiclass };
constexpr std::array<const char*, 3> names_of(Task /*any*/) { return {"regression", "binary", "multiclass"}; }

/// How one column's cells become the float32 values that a graph reads.
///
/// A number becomes itself less `offset`, and a gap NaN. A category becomes its position in `levels` counted from 1,
/// and a gap or an unknown category 0.
struct Feature {
  std::string name;
  ColumnType type = ColumnType::numeric;
  bool has_missing = false;
  /// Zero, unless the values lie so far from zero that float32 would blur their differences.
  double offset = 0;
  /// Most frequent first.
  std::vector<std::string> levels;

  bool operator==(const Feature&) const = default;
};

/// How the target's cells become labels: a class's position in `classes`, or the number less `offset`.
struct Target {
  std::string name;
  Task task = Task::regression;
  /// As the training file spelt them. In a binary task the second is the positive class.
  std::vector<std::string> classes;
  double offset = 0;
  /// The labels' mean and standard deviation, which put regression logits on a standard scale.
  double mean = 0;
  double scale = 1;

  bool operator==(const Target&) const = default;
};

/// What a model knows of its table. It is fitted on the training file and stored in the model file.
struct Schema {
  std::vector<Feature> features;
  Target target;
  /// The column of row weights, or empty.
  std::string weight_column;

  bool operator==(const Schema&) const = default;
};

}  // namespace adanet
