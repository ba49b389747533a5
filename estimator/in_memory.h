#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>
#include "estimator/search.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Rows that are already in memory. NaN is a missing value.
using Numbers = BasicView<const double>;

struct LabelledNumbers {
  Numbers features;
  Numbers labels;
};

struct InMemorySearch {
  /// YAML, without `data.train`. It knows the features as `column_1`, `column_2`, … and the labels as `label`, or
  /// `label_1`, `label_2`, … if there are several. `head.target` defaults to all of those.
  std::string spec;
  /// The run folder. Empty: the search writes nothing.
  std::filesystem::path folder;
  /// Registers the program's own types, as a plugin would. May be unset.
  std::function<void(Registry&)> add_types;
  /// May be null.
  Observer* observer = nullptr;
  /// Once this is set, from any thread or a signal handler, the search throws Interrupted.
  const std::atomic<bool>* interrupt = nullptr;
  /// In place of the files `validation.file` and `data.test`.
  std::optional<LabelledNumbers> validation;
  std::optional<LabelledNumbers> test;
};

/// `search` on numbers instead of a file. Classes are whole numbers.
SearchSummary search_in_memory(Numbers features, Numbers labels, const InMemorySearch& options);

/// Row after row, and for each target in turn: the probability of each of its classes, or the predicted number.
std::vector<double> predict_in_memory(const Model& model, Numbers features);

}  // namespace adanet
#pragma GCC visibility pop
