#pragma once

#include "estimator/finish/finisher.h"
#include "estimator/problem/load_problem.h"
#include "estimator/search.h"

namespace adanet {

class Cluster;

/// What the library's own callers can add to a search.
struct SearchExtras {
  Tables tables;
  /// They follow the built-in ones.
  FinishSteps finish_steps;
  /// Other ranks to share the jobs with, each of which is in `serve_search`. May be null. They need a run folder.
  Cluster* cluster = nullptr;
};

SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer,
                     const SearchExtras& extras);

}  // namespace adanet
