#pragma once

#include "adanet/data/dataset.h"
#include "adanet/model/model.h"
#include "estimator/compact/row_maker.h"
#include "estimator/compact/time_left.h"

namespace adanet::compaction {

/// A model's logits, on all idle threads.
Matrix logits_of(const Model& model, ConstView rows);

/// The real rows that lessons and the exam are made from.
///
/// If they are the rows that the teacher trained on, it knows of nothing beyond them, and both use them all. Any others
/// may miss much that it knows, which only rows that are kept out of the lessons can show.
struct RealRows {
  /// There is at least one. No more than `most` are kept.
  RealRows(const Model& teacher, ConstView rows, std::size_t most, Random random);

  /// In an order of chance.
  Matrix for_lessons;
  /// Empty if the exam uses the others.
  Matrix for_the_exam;
  /// Whether there were enough for the exam to say how a student does on new rows.
  bool allow_an_estimate = true;
};

/// Sets rows for students, whose labels are a teacher's logits.
class Tutor {
 public:
  /// The teacher and the rows must outlive it.
  Tutor(const Model& teacher, const RealRows& rows, const Random& random);

  /// Fresh made-up rows, labelled by the whole teacher.
  Dataset exam(double seconds, const TimeLeft& time) const;
  /// Real and made-up rows to learn from. Those of any stretch are a fair sample of them.
  Dataset lessons(double seconds, const TimeLeft& time) const;

 private:
  std::size_t most_lessons() const;
  double share_of_real_rows() const;

  const Model& teacher_;
  ConstView rows_;
  ConstView exam_rows_;
  Random random_;
  RowMaker maker_;
};

}  // namespace adanet::compaction
