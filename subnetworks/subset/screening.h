#pragma once

#include "subnetworks/builder.h"

namespace adanet {

struct Screening {
  std::size_t most_columns = 0;
  /// How many useless columns may pass by chance, on average.
  double false_columns = 1;
};

/// The features that a fold's training rows show to be useful, ascending. There is at least one.
///
/// In each round, every column's bins are tested against what a few trees on the columns so far leave unexplained: for
/// an effect of its own, and for one that depends on one of the strongest columns. The terms of free text always stay.
std::vector<std::int32_t> screen_columns(const BuildContext& context, const Screening& screening);

/// About what that takes.
double screening_bytes(const Problem& problem);

/// A copy of these features alone, for the job of this fold.
Problem with_columns(const Problem& problem, std::span<const std::int32_t> columns, std::size_t fold);

}  // namespace adanet
