#pragma once

#include <span>
#include <vector>

#include "adanet/data/schema.h"

namespace adanet {

/// The features that come from one column of the table: several for a date or free text.
struct ColumnSpan {
  std::size_t first = 0;
  std::size_t count = 0;
};

inline std::vector<ColumnSpan> column_spans(std::span<const Feature> features) {
  std::vector<ColumnSpan> spans;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (i == 0 || features[i].name != features[i - 1].name) spans.push_back({.first = i});
    ++spans.back().count;
  }
  return spans;
}

}  // namespace adanet
