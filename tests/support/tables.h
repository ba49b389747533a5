#pragma once

#include "adanet/data/read/file_source.h"

namespace adanet::testing {

inline Table read_table(const std::filesystem::path& path, const ReadingPlan& plan) {
  Notices ignored;
  return FileSource(path).read(plan, ignored);
}

/// As `adanet predict` reads it: in one pass, with any rows of totals.
inline Table stream_table(const std::filesystem::path& path, const ReadingPlan& plan) {
  return FileSource(path).open(plan)->next(Batches::all_rows);
}

}  // namespace adanet::testing
