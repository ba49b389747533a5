#pragma once

#include <string>
#include <vector>

#include "adanet/base/clock.h"
#include "adanet/explain/column_spans.h"
#include "heads/objective/objective.h"

namespace adanet {

struct ColumnImportance {
  std::string name;
  /// By how much the metric gets worse when the column is shuffled.
  double rise = 0;
  /// NaN if the rows or the time were too few to tell.
  double standard_error = 0;
};

/// A model's logits for some rows: as they are, and with each column in turn taken from other rows.
class ShuffledLogits {
 public:
  using Predict = std::function<Matrix(ConstView features)>;

  /// They must outlive it.
  ShuffledLogits(const Schema& schema, const Dataset& data);

  std::size_t rows() const { return rows_.size(); }
  /// The most that are worth their memory.
  std::size_t most_rows(std::size_t wanted) const;

  /// Adds these rows, each with its donor's values. They count for every column or, if it throws OutOfTime, for none.
  void add(std::span<const Row> rows, std::span<const Row> donors, const Predict& predict, Deadline deadline = {});

  /// Most important first. A metric that is not built in may be slow, and gets no standard errors past the deadline.
  std::vector<ColumnImportance> rank(const Objective& objective, const Decisions& decisions,
                                     Deadline deadline = {}) const;

 private:
  const Schema& schema_;
  const Dataset& data_;
  std::vector<ColumnSpan> spans_;
  std::vector<Row> rows_;
  Matrix intact_;
  /// One for each span.
  std::vector<Matrix> shuffled_;
};

}  // namespace adanet
