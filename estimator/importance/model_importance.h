#pragma once

#include "adanet/data/file_format.h"
#include "adanet/model/model.h"
#include "adanet/registry/registry.h"
#include "estimator/importance/ranking.h"

namespace adanet {

struct ImportanceRequest {
  /// Unset: the one that the model was searched for, or else its loss.
  std::optional<std::string> metric;
  std::uint64_t seed = 0;
  /// Measuring throws once it has passed.
  Deadline deadline;
};

struct ModelImportance {
  std::string metric;
  std::vector<ColumnImportance> columns;
  /// How many of the table's it went by.
  std::size_t rows = 0;

  Setting described() const;
};

/// Permutation importance on labelled rows. Throws an InputError for a metric that the model cannot be scored by.
ModelImportance measure_importance(const Model& model, const Dataset& data, const ImportanceRequest& request,
                                   const Registry& registry, Notices& notices);

}  // namespace adanet
