#pragma once

#include "adanet/model/intervals.h"

namespace adanet::conformal {

/// Intervals for a student, from its teacher's and from the numbers that both predict for rows that are new to them.
///
/// It needs no labels. They are drawn from the teacher's intervals, and the student's errors on those are calibrated.
/// So its bounds widen by as much as it strays from the teacher, in each band of its predictions. Null if a
/// prediction is not finite.
std::shared_ptr<const Intervals> inherit_intervals(const Intervals& taught, ConstView features, ConstView teacher,
                                                   ConstView student);

}  // namespace adanet::conformal
