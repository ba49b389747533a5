#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adanet/base/clock.h"
#include "adanet/explain/background.h"
#include "adanet/explain/column_spans.h"
#include "adanet/explain/quantity.h"
#include "adanet/predict/session_pool.h"

namespace adanet {

/// How much work a row gets. What is unset follows from the model's ops and the background, and never from a clock.
struct ExplainEffort {
  /// The most rows of the background to use.
  std::optional<std::size_t> background_rows;
  /// The predictions to make for each explained row. Each background row gets at least two orders of the columns.
  std::optional<std::size_t> evaluations;
};

/// Why one row has its value of one quantity.
struct Explanation {
  /// With its class, if it has one.
  Quantity quantity;
  /// The background's mean.
  double base = 0;
  /// For each of the explainer's columns. With `base` they add up to the row's value.
  std::vector<double> contributions;
};

/// Interventional Shapley values: what each of the user's columns adds to a prediction, on average, when it takes the
/// row's value in place of a background row's. A row's are the same in any company and on any number of threads, which
/// may share an explainer.
class Explainer {
 public:
  /// It chooses the rows that are to stand for a large background, on all idle threads.
  Explainer(const Model& model, Background background, const ExplainEffort& effort = {}, Deadline deadline = {});

  const Predictor& predictor() const { return predictor_; }
  /// The names of the model's columns.
  std::vector<std::string> columns() const;
  /// The rows that it uses.
  const Background& background() const { return background_; }

  /// For each encoded row, one for each quantity. They are computed on all idle threads.
  std::vector<Explanation> explain(ConstView features, std::span<const Quantity> quantities,
                                   Deadline deadline = {}) const;
  /// Enough rows to keep those threads busy, and few enough to end soon.
  std::size_t rows_at_a_time() const;

 private:
  class Comparison;

  /// The columns that the model reads and in which two rows differ. No other can contribute.
  std::vector<std::size_t> differing_columns(std::span<const float> one, std::span<const float> other) const;
  /// What comparing with one background row typically takes at least.
  std::size_t least_evaluations() const;
  void keep_representatives(std::size_t count, Deadline deadline);

  Predictor predictor_;
  mutable SessionPool sessions_{predictor_};
  std::vector<ColumnSpan> spans_;
  /// The positions of the columns that some op reads.
  std::vector<std::size_t> read_columns_;
  Background background_;
  Matrix background_outputs_;
  QuantityReader reader_;
  /// For each background row.
  std::size_t budget_ = 0;
  /// How many tasks share the background rows that a row is compared with.
  std::size_t tasks_in_row_ = 0;
};

}  // namespace adanet
