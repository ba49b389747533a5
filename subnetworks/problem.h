#pragma once

#include <memory>

#include "adanet/base/shared_cache.h"
#include "adanet/data/dataset.h"
#include "adanet/data/schema.h"
#include "adanet/data/splits.h"
#include "heads/head.h"
#include "heads/metric_function.h"

namespace adanet {

/// What every job of a search learns from. Test rows are never part of it.
struct Problem {
  Schema schema;
  Dataset data;
  Splits splits;
  std::shared_ptr<const Head> head;
  /// The user's, besides the head's.
  MetricFunctions metrics;
  std::unique_ptr<SharedCache> cache = std::make_unique<SharedCache>();
};

}  // namespace adanet
