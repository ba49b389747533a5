#pragma once

#include <optional>
#include <span>

#include "adanet/data/csv_writer.h"
#include "adanet/data/schema.h"

namespace adanet {

/// Writes `prediction`, and for classes `probability_<label>`, into rows of a CSV file.
class PredictionColumns {
 public:
  /// With a `threshold`, which only a binary task takes, the positive class is predicted above that probability.
  explicit PredictionColumns(const Target& target, std::optional<double> threshold = std::nullopt);

  void write_header(CsvWriter& csv) const;
  /// `values` is a row of `Model::predictions`.
  void write(std::span<const float> values, CsvWriter& csv) const;
  /// An encoded label as the user knows it: the class's name, or the number.
  void write_label(float label, CsvWriter& csv) const;

 private:
  const Target& target_;
  std::optional<double> threshold_;
};

}  // namespace adanet
