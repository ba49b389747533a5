#pragma once

#include <optional>

#include "adanet/data/table.h"
#include "estimator/spec.h"
#include "subnetworks/problem.h"

namespace adanet {

struct LoadedData {
  Problem problem;
  /// For each row of the problem, the line of its file on which it starts.
  std::vector<std::size_t> lines;
  std::optional<Dataset> test;
  /// The spec's validation, with the method that was picked if it named none.
  ValidationSpec validation;
  Notices notices;
};

/// Reads the spec's tables, infers the schema and splits the rows. Every fault in the data shows here, as an
/// InputError, before anything trains.
/// A `training` table is used in place of `data.train`.
LoadedData load_problem(const Spec& spec, const Registry& registry, std::optional<Table> training = {});

}  // namespace adanet
