#pragma once

// What a model knows of its errors. A row's error is taken to be its spread, which a few trees predict, times a scaled
// error like those of the held-out rows that had similar predictions.

#include <optional>
#include <vector>

#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"

namespace adanet {

struct Bounds {
  double lower = 0;
  double upper = 0;
};

/// One target's quantiles of (label − prediction) / spread.
struct ErrorTable {
  /// Shares of the errors, rising from 0 to the highest that there were rows enough for.
  std::vector<double> levels;
  /// Predictions that part the bands, rising. One that equals an edge is in the band below it.
  std::vector<float> edges;
  /// For each band and level, the quantiles that have that share between them, and as much below as above.
  Matrix lower;
  Matrix upper;
  /// If most labels are 0, a value that hardly any other is below. A lower bound short of it would shut out the zeros
  /// and gain nothing, so it becomes 0.
  float gap_above_zero = 0;
  bool never_negative = false;

  /// Under a loss for counts or logarithms a target needs no floor, so the labels must tell.
  bool stops_at_zero(const Target& target) const { return target.floor || never_negative; }

  std::size_t band_of(float prediction) const;
  /// Between two levels it interpolates, and beyond the highest it stays there.
  Bounds quantiles(std::size_t band, double level) const;
  /// As labels. They enclose the prediction, and are not negative if the target never was.
  Bounds bounds(const Target& target, float prediction, float spread, double level) const;
};

/// Predicts how large a row's errors are likely to be, for each numeric target, up to a factor.
struct SpreadModel {
  /// What the graph reads, among the schema's features followed by the predicted numbers.
  std::vector<std::int32_t> columns;
  Graph graph;
  NodeId output = 0;

  /// `numbers` has a row for each of `rows`.
  Matrix inputs(ConstView features, std::span<const Row> rows, ConstView numbers) const;
  Matrix predict(ConstView features, std::span<const Row> rows, ConstView numbers) const;
};

struct Intervals {
  /// Unset if every spread is 1.
  std::optional<SpreadModel> spread_model;
  /// For each numeric target.
  std::vector<ErrorTable> tables;

  /// In the shape of `numbers`, which has a row for each of `features`.
  Matrix spreads(ConstView features, ConstView numbers) const;
};

/// The positions of the targets that are numbers.
std::vector<std::size_t> numeric_targets(const Schema& schema);
/// Their columns of a model's predictions.
Matrix predicted_numbers(const Schema& schema, ConstView predictions);

}  // namespace adanet
