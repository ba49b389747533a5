#pragma once

#include <span>

#include "adanet/data/limits.h"
#include "adanet/data/table/table_writer.h"
#include "adanet/predict/decoder.h"

namespace adanet {

/// Writes `prediction`, and for classes `probability_<label>`, into the rows of a table.
class PredictionColumns {
 public:
  /// A target with over `most_listed` classes gets just the `probability` of the predicted one. The decoder must
  /// outlive it.
  explicit PredictionColumns(const Decoder& decoder, std::size_t most_listed = most_classes)
      : decoder_(decoder), schema_(decoder.schema()), most_listed_(most_listed) {}

  void write_header(TableWriter& table) const;
  void write(std::span<const float> outputs, TableWriter& table) const;

  /// `lower` and `upper` for each of these targets.
  void write_bounds_header(std::span<const std::size_t> targets, TableWriter& table) const;
  /// A row of an `IntervalPredictor`'s.
  void write_bounds(std::span<const std::size_t> targets, std::span<const float> bounds, TableWriter& table) const;

  /// A `label` column for each target.
  void write_label_header(TableWriter& table) const;
  /// A row of encoded labels as the user knows them: classes' names, or numbers.
  void write_labels(std::span<const float> labels, TableWriter& table) const;

 private:
  const Decoder& decoder_;
  const Schema& schema_;
  std::size_t most_listed_;
};

}  // namespace adanet
