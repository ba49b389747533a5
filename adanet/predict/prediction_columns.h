#pragma once

#include <optional>
#include <span>

#include "adanet/data/csv/csv_writer.h"
#include "adanet/data/limits.h"
#include "adanet/data/schema.h"

namespace adanet {

/// What the names of a target's outputs start with, in every format: `<target>/` if there are several.
std::string output_prefix(const Schema& schema, std::size_t target);
std::string prediction_name(const Schema& schema, std::size_t target);
std::string probability_name(const Schema& schema, std::size_t target, const std::string& label);

/// Writes `prediction`, and for classes `probability_<label>`, into rows of a CSV file.
class PredictionColumns {
 public:
  /// With a `threshold`, which only binary targets take, the positive class is predicted above that probability.
  /// A target with over `most_listed` classes gets just the `probability` of the predicted one.
  explicit PredictionColumns(const Schema& schema, std::optional<double> threshold = std::nullopt,
                             std::size_t most_listed = most_classes);

  void write_header(CsvWriter& csv) const;
  /// `values` is a row of `Model::predictions`.
  void write(std::span<const float> values, CsvWriter& csv) const;

  /// A `label` column for each target.
  void write_label_header(CsvWriter& csv) const;
  /// A row of encoded labels as the user knows them: classes' names, or numbers.
  void write_labels(std::span<const float> labels, CsvWriter& csv) const;

 private:
  const Schema& schema_;
  std::optional<double> threshold_;
  std::size_t most_listed_;
};

}  // namespace adanet
