#pragma once

#include <utility>
#include <vector>

#include "adanet/data/csv/odd_rows.h"
#include "adanet/data/csv/total_label.h"
#include "adanet/data/file_format.h"

namespace adanet {

/// What was out of the ordinary among some of a text file's rows.
struct Oddities {
  std::size_t unsampled_rows = 0;
  std::size_t empty_rows = 0;
  std::size_t repeated_headers = 0;
  LineCount swallowing_quotes;
  /// Words such as Total, among numbers or dates.
  LineCount hidden_labels;
  std::vector<TotalLabel> total_labels;
  /// The first line and the number of lines of each row that has several.
  std::vector<std::pair<std::size_t, std::size_t>> tall_rows;

  void add(const Oddities& later);
  /// How many lines the row that starts on this one takes.
  std::size_t lines_of_row(std::size_t line) const;
  std::size_t bytes() const;
  Notices notices(const std::string& file) const;
};

}  // namespace adanet
