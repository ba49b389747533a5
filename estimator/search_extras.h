#pragma once

#include <functional>
#include "estimator/finish/finisher.h"
#include "estimator/problem/load_problem.h"
#include "estimator/search.h"

namespace adanet {

class Cluster;

/// What a search has found besides its summary.
struct SearchDetails {
  const LoadedData& loaded;
  const SearchState& state;
  std::string report_page;
};

/// What the library's own callers can add to a search.
struct SearchExtras {
  Tables tables;
  /// They follow the built-in ones.
  FinishSteps finish_steps;
  /// Other ranks to share the jobs with, each of which is in `serve_search`. May be null. They need a run folder.
  Cluster* cluster = nullptr;
  /// Hears of them at the end. If it is set, a search without a folder makes its report too.
  std::function<void(const SearchDetails&)> on_details;
};

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer,
                     const SearchExtras& extras);

}  // namespace adanet
