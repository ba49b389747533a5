#pragma once

#include "adanet/model/model.h"

namespace adanet::compaction {

/// Estimates a student's `average_loss` for classes and `rmse` for numbers, under the names that its teacher's have.
///
/// Each is the teacher's held-out figure, plus what the student would lose by differing from a teacher that is right.
/// That needs no label, and so no row that either has seen. A student that differs for the better gets no credit.
class ScoreEstimator {
 public:
  /// `rows` are new to both. They and the teacher must outlive it.
  ScoreEstimator(const Model& teacher, ConstView rows, ConstView teacher_logits);

  /// Empty if the teacher has no held-out scores, or a head whose loss is not known.
  Setting::Map scores(const Model& student) const;
  /// The mean share by which they are above the teacher's. Infinite if there are none.
  double excess(const Model& student) const;
  /// The teacher's, widened on the same assumption. Null if it has none.
  std::shared_ptr<const Intervals> intervals(const Model& student) const;

 private:
  Matrix predictions_of(const Model& student) const;

  const Model& teacher_;
  ConstView rows_;
  Matrix predictions_;
};

}  // namespace adanet::compaction
