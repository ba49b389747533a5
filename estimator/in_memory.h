#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>
#include "estimator/search.h"

namespace adanet {

/// Rows that are already in memory. NaN is missing.
using Numbers = BasicView<const double>;

struct InMemorySearch {
  /// YAML, without `data.train`. It knows the features as `column_1`, `column_2`, … and the labels as `label`, or
  /// `label_1`, `label_2`, … if there are several. `head.target` defaults to all of those.
  std::string spec;
  /// The run folder. Empty: a temporary one.
  std::filesystem::path folder;
  /// Registers the program's own types, as a plugin would. May be unset.
  std::function<void(Registry&)> add_types;
  /// May be null.
  Observer* observer = nullptr;
};

/// `search` on numbers instead of a file. Classes are whole numbers.
SearchSummary search_in_memory(Numbers features, Numbers labels, const InMemorySearch& options);

/// Row after row, and for each target in turn: the probability of each of its classes, or the predicted number.
std::vector<double> predict_in_memory(const Model& model, Numbers features);

}  // namespace adanet
