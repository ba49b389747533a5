#pragma once

#include "subnetworks/problem.h"

namespace adanet {

/// A small made-up problem that any learner can do well on, with a holdout. A table has missing values and a category.
Problem sample_problem(Task task, bool of_images);

}  // namespace adanet
