#pragma once

#include <optional>

#include "adanet/data/table.h"
#include "estimator/search.h"

namespace adanet {

class Cluster;

/// What the library's own callers can add to a search.
struct SearchExtras {
  /// Used in place of the file `data.train`.
  std::optional<Table> training;
  /// Other ranks to share the jobs with, each of which is in `serve_search`. May be null.
  Cluster* cluster = nullptr;
};

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer, SearchExtras extras);

}  // namespace adanet
