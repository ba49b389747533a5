#pragma once

#include <string>
#include <vector>
#include "subnetworks/builder.h"

#pragma GCC visibility push(default)
namespace adanet {

struct ConformanceResult {
  /// Such as "binary table: reloads".
  std::string check;
  /// Empty if it passed.
  std::string failure;
  /// What passed only because it does not apply. Otherwise empty.
  std::string note;
};

/// Whether a builder behaves as a search needs it to: it learns, repeats itself on any number of threads, gives the
/// same outputs once saved and reloaded, and resumes from a checkpoint as if undisturbed.
std::vector<ConformanceResult> check_builder(const Builder& builder, const Problem& problem);

/// The same on small made-up problems: a table with missing values and categories for each task, and images. Those that
/// the builder's own `check` refuses are passed over, but it must accept one.
std::vector<ConformanceResult> check_builder(const Builder& builder);

}  // namespace adanet
#pragma GCC visibility pop
