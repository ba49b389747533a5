#pragma once

#include <filesystem>

#include "adanet/base/clock.h"
#include "adanet/data/file_format.h"
#include "adanet/registry/registry.h"
#include "estimator/compact/compact.h"

namespace adanet {

struct CompactRequest {
  /// A run folder, or a model file.
  std::filesystem::path model;
  /// Keys of a spec that replace the run's own. Only those under `data` count.
  Setting spec;
  /// Its seconds are for reading and scoring too, and count from `clock`.
  CompactOptions options;
  Stopwatch clock;
};

struct CompactedRun {
  Model ensemble;
  Model compact;

  struct Tested {
    std::size_t rows = 0;
    /// Those that have the features of a row that either model learned from. They are few enough to be chance.
    std::size_t repeats = 0;
    Setting ensemble_scores;
    Setting compact_scores;
  };
  std::optional<Tested> tested;
  Notices notices;
};

/// The `data` section of a run's spec. It is empty for a model file.
Setting stored_data_keys(const std::filesystem::path& model);

/// Compacts a stored model on its training table, and scores both on any test table. It writes nothing.
CompactedRun compact_run(const CompactRequest& request, const Registry& registry);

}  // namespace adanet
