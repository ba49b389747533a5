#pragma once

#include <span>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/data/schema.h"

namespace adanet {

/// Of probabilities or of logits. A tie goes to the first, as it does in the ONNX export and in `top_k_accuracy`.
std::size_t likeliest_class(std::span<const float> scores);

/// One for each target.
using Decisions = std::vector<Decision>;
Decisions decisions_of(const Schema& schema);
void set_decisions(Schema& schema, const Decisions& decisions);

/// The position of each target's class in each row of predictions, and 0 for a number.
Matrix decide(ConstView predictions, std::span<const Target> targets, const Decisions& decisions);

/// Gives every binary target this threshold, in place of its own. Throws an InputError if there is no such target.
void set_threshold(Schema& schema, double threshold);

/// Turns a row of a graph's outputs into what users get: numbers in their targets' units, probabilities and classes.
/// A row starts with each target's `prediction_width` values. The schema must outlive it.
class Decoder {
 public:
  explicit Decoder(const Schema& schema);

  const Schema& schema() const { return schema_; }

  /// The target's part of the row: its classes' probabilities, or its number as a label.
  std::span<const float> outputs_of(std::span<const float> row, std::size_t target) const;
  /// A position among the target's classes.
  std::size_t class_of(std::span<const float> row, std::size_t target) const;
  /// The same from a decoded row.
  std::size_t class_of(std::span<const double> row, std::size_t target) const;
  double number_of(std::span<const float> row, std::size_t target) const;

  /// The whole row, with each number in its target's unit.
  void decode(std::span<const float> row, std::span<double> values) const;

 private:
  const Schema& schema_;
  /// Where each target starts in a row.
  std::vector<std::size_t> starts_;
};

}  // namespace adanet
