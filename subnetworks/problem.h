#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "adanet/data/dataset.h"
#include "adanet/data/schema.h"
#include "adanet/data/splits.h"
#include "heads/head.h"
#include "heads/metric_function.h"

#pragma GCC visibility push(default)
namespace adanet {

class Objective;
class SharedCache;
using SharedCachePointer = std::unique_ptr<SharedCache, void (*)(SharedCache*)>;
SharedCachePointer make_shared_cache();

/// What every job of a search learns from. Test rows are never part of it.
struct Problem {
  Schema schema;
  Dataset data;
  Splits splits;
  std::shared_ptr<const Head> head;
  /// The user's, besides the head's.
  MetricFunctions metrics;
  /// `search.max_iteration_steps`, for a builder's `check` and `job_bytes` to reckon with.
  std::optional<std::int64_t> max_iteration_steps;
  /// The library's own: what the built-in learners compute once for all jobs.
  SharedCachePointer cache = make_shared_cache();
  /// The library's own too: the head under `head.class_weights`, and `search.metric` unless the loss amounts to it.
  /// Either may be null.
  std::shared_ptr<const Head> weighted_head;
  std::shared_ptr<const Objective> objective;

  /// The library's own, for a job on a sample: other training rows, from which a category of many levels may be
  /// described as if they had come first.
  std::vector<Row> unsampled_rows;

  /// One with the same aims, for the job of fold number `fold`, which is `own` there. Nothing that it caches is shared.
  Problem for_job(Schema own_schema, Dataset rows, std::size_t fold, Fold own) const;
};

}  // namespace adanet
#pragma GCC visibility pop
