#pragma once

#include <optional>

#include "adanet/base/clock.h"
#include "adanet/data/table/table_source.h"
#include "estimator/problem/run_basis.h"
#include "estimator/spec/spec.h"
#include "subnetworks/problem.h"

namespace adanet {

/// Sources that stand in for a spec's `data.train`, `validation.file` and `data.test`, which then only name them. Any
/// may be null.
struct Tables {
  std::shared_ptr<const TableSource> training;
  std::shared_ptr<const TableSource> validation;
  std::shared_ptr<const TableSource> test;
};

struct Loading {
  Tables tables;
  /// If there is one, it stands in for all inference.
  const RunBasis* basis = nullptr;
  /// Loading throws OutOfTime once it has passed.
  Deadline deadline;
  /// What is left of a search's time. A table that would take most of that to load is sampled.
  double seconds = std::numeric_limits<double>::infinity();
};

struct LoadedData {
  Problem problem;
  /// For each row of the problem, the line of its file on which it starts.
  PackedList lines;
  std::optional<Dataset> test;
  /// The spec's validation, with the method that was picked if it named none.
  ValidationSpec validation;
  RunBasis basis;
  Notices notices;
};

/// Reads the spec's tables, infers the schema and splits the rows. Every fault in the data shows here, as an
/// InputError, before anything trains.
LoadedData load_problem(const Spec& spec, const Registry& registry, const Loading& loading = {});

/// The problem of a run whose rows another process has loaded, and split as its basis says.
Problem problem_on(Dataset rows, const RunBasis& basis, const Spec& spec, const Registry& registry);

/// The spec with the task and the validation method filled in.
Spec settled(Spec spec, const LoadedData& loaded);

}  // namespace adanet
