#include "subnetworks/problem.h"

#include "adanet/base/shared_cache.h"

namespace adanet {

SharedCachePointer make_shared_cache() {
  return {std::make_unique<SharedCache>().release(),
          [](SharedCache* cache) { std::default_delete<SharedCache>()(cache); }};
}

Problem Problem::for_job(Schema own_schema, Dataset rows, std::size_t fold, Fold own) const {
  Problem problem{.schema = std::move(own_schema),
                  .data = std::move(rows),
                  .head = head,
                  .metrics = metrics,
                  .max_iteration_steps = max_iteration_steps,
                  .weighted_head = weighted_head,
                  .objective = objective};
  problem.splits.folds.assign(fold, own);
  problem.splits.folds.push_back(std::move(own));
  return problem;
}

}  // namespace adanet
