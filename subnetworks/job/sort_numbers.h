#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <span>

namespace adanet {

/// Faster than `std::sort`. None may be NaN. Highway's sort is faster still, but in 1.0 it misplaces infinities.
inline void sort_numbers(std::span<float> numbers) { boost::sort::pdqsort_branchless(numbers.begin(), numbers.end()); }

}  // namespace adanet
