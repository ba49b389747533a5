#pragma once

#include "adanet/data/splits.h"
#include "heads/objective/objective.h"

namespace adanet {

/// How many rows of this many values it is worth scoring over and over.
std::size_t rows_to_sample(std::size_t width);

/// Held-out rows on which the objective scores one set of logits after another, and tells a real lead from luck. What
/// it is made from must outlive it.
class MetricSample {
 public:
  /// Logits will be given for all of `rows`, which are of `data`. Only those in `ranges` count.
  struct Rows {
    const Dataset& data;
    std::span<const Row> rows;
    std::span<const RowRange> ranges;
  };

  /// One set of logits, on the sample's rows.
  struct Entry {
    Matrix logits;
    Matrix predictions;
    Decisions decisions;
    Matrix classes;
    /// The objective's.
    double loss = 0;
  };

  /// How far one entry is ahead of another, on average over parts of the sample. NaN if the parts are too few.
  struct Lead {
    double mean = 0;
    double standard_error = 0;
  };

  /// Few, since a metric such as AUC means little on a handful of rows.
  static constexpr std::size_t usual_parts = 12;

  MetricSample(const Objective& objective, const Rows& rows, std::size_t most_rows,
               std::size_t part_count = usual_parts);
  /// Of as many rows as comparing needs.
  MetricSample(const Objective& objective, const Rows& rows);

  const Objective& objective() const { return objective_; }
  /// Whether it has the rows for any lead to be clear.
  bool can_compare() const;

  Decisions tune(ConstView logits, Tuning tuning) const;
  /// With decisions that are roughly tuned to them.
  Entry score(ConstView logits) const;
  Entry score(ConstView logits, Decisions decisions) const;
  Examples examples(const Entry& entry) const;

  Lead lead_by_parts(const Entry& challenger, const Entry& holder) const;
  /// Whether its lead is over three standard errors.
  bool clearly_beats(const Entry& challenger, const Entry& holder) const;

 private:
  Entry predict(ConstView logits) const;
  void decide_and_score(Entry& entry, Decisions decisions) const;

  const Objective& objective_;
  /// Among the given rows, part after part.
  std::vector<Row> positions_;
  std::vector<RowRange> parts_;
  Labels labels_;
  /// Empty if the metric cannot read them.
  Matrix features_;
};

}  // namespace adanet
