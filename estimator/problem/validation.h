#pragma once

#include <span>

#include "adanet/data/table/table.h"
#include "estimator/spec/spec.h"
#include "subnetworks/problem.h"

namespace adanet {

/// What is done besides what the spec says.
struct SplitPolicy {
  /// Keep the copies of a row on one side of every split, and hold out a long table's rows in one pass.
  bool is_new = false;
  /// In order of time, end with a refit.
  bool refits = false;
};

/// Sets the problem's groups, times and splits. `tables` are the training table and any validation file, whose rows
/// the problem holds in that order. Returns the spec's validation with a method filled in if it named none.
ValidationSpec split_rows(const Spec& spec, std::span<const Table> tables, SplitPolicy policy, Problem& problem,
                          Notices& notices);

/// "5 folds", "a holdout of 20%" and so on.
std::string describe(const ValidationSpec& validation);

}  // namespace adanet
