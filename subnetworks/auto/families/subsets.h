#pragma once

// The part of a long or wide table that a candidate is given.

#include <functional>

#include "subnetworks/auto/families/derivation.h"
#include "subnetworks/subset/subset_builder.h"

namespace adanet::automatic {

/// Whether a candidate that cannot afford all the rows is given a sample. On fewer, all are worth more than any choice
/// of learner.
inline bool is_long(const DataShape& data) { return data.training_rows > 200'000; }

/// Whether most of the columns may be useless, and cost more in chance findings than the rest give.
inline bool is_wide(const DataShape& data) {
  return data.numeric_columns - data.word_flags + data.categorical_columns >= 500;
}

inline constexpr std::size_t smallest_sample = 30'000;
inline constexpr Subset usual_screening{.columns = 64};

Subset subset_of(const Report& report);

/// With as many columns as a candidate kept.
DataShape with_columns_of(const Report& report, const DataShape& data);
DataShape with_columns(DataShape data, std::size_t columns);
DataShape with_rows(DataShape data, std::size_t training_rows);

/// On a nominal machine.
double seconds_to_screen(const DataShape& data);

/// What a job needs to do a table justice. Its seconds are nominal.
struct Needs {
  double seconds = 0;
  double bytes = 0;
};

/// The most rows of a long table whose `needs` are within `means`. Nothing if that is all of them.
std::optional<int> affordable_rows(const DataShape& data, Needs means,
                                   const std::function<Needs(const DataShape&)>& needs);

void mutate(Subset& subset, Mutation& mutation);

}  // namespace adanet::automatic
