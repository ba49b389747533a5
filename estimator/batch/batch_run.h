#pragma once

#include <string>
#include <vector>

#include "estimator/spec/spec.h"

namespace adanet {

/// A run's place in an experiment.
struct Placement {
  std::string table;
  std::string method;
  /// Counts the folds of one repeat after another, from 0.
  std::size_t split = 0;
};

/// One search of a batch.
struct BatchRun {
  /// Also its folder's: the entry's name, and then `_<key>=<value>` for each key of the matrix.
  std::string name;
  /// The same without the seed. The runs of a group differ in nothing else, but for an experiment's splits.
  std::string group;
  /// The parts of that: the entry's name, if the file has `runs`, and each `<key>=<value>`.
  std::vector<std::string> labels;
  /// The matrix's values for it, by dotted key.
  Setting::Map choices;
  Spec spec;
  std::optional<Placement> placement;
};

}  // namespace adanet
