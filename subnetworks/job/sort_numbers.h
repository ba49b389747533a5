#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <span>

namespace adanet {

/// Several times as fast as `std::sort`. None may be NaN.
inline void sort_numbers(std::span<float> numbers) {
  hwy::Sorter()(numbers.data(), numbers.size(), hwy::SortAscending());
}

}  // namespace adanet
