#pragma once

#include <filesystem>

#include "adanet/base/clock.h"
#include "adanet/data/file_format.h"
#include "adanet/registry/registry.h"
#include "estimator/compact/compact.h"
#include "estimator/folder/stored_tables.h"

namespace adanet {

struct CompactRequest {
  /// A run folder, or a model file.
  std::filesystem::path model;
  /// Keys under `data`: other tables than the run's, and how those are written where that differs.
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
    /// Whether the ensemble's own rows were at hand to compare them with.
    bool are_checked = false;
    Setting ensemble_scores;
    Setting compact_scores;
  };
  std::optional<Tested> tested;
  Notices notices;
};

/// Compacts a stored model on its training table, and scores both on any test table. It writes nothing.
CompactedRun compact_run(const CompactRequest& request, const Registry& registry);

}  // namespace adanet
