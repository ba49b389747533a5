#include "adanet/data/csv/oddities.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/text/text.h"

namespace adanet {

void Oddities::add(const Oddities& later) {
  unsampled_rows += later.unsampled_rows;
  empty_rows += later.empty_rows;
  repeated_headers += later.repeated_headers;
  swallowing_quotes.add(later.swallowing_quotes);
  hidden_labels.add(later.hidden_labels);
  total_labels.insert(total_labels.end(), later.total_labels.begin(), later.total_labels.end());
  tall_rows.insert(tall_rows.end(), later.tall_rows.begin(), later.tall_rows.end());
}

std::size_t Oddities::lines_of_row(std::size_t line) const {
  const auto found = std::ranges::lower_bound(tall_rows, std::pair(line, std::size_t{0}));
  return found != tall_rows.end() && found->first == line ? found->second : 1;
}

// Checking the labels takes as much again.
std::size_t Oddities::bytes() const {
  return 2 * std::span(total_labels).size_bytes() + std::span(tall_rows).size_bytes();
}

Notices Oddities::notices(const std::string& file) const {
  Notices all;
  const auto add = [&](const std::string& text) { all.push_back(fmt::format("{}: {}", file, text)); };
  if (empty_rows > 0) add(fmt::format("skipped {} of empty cells", counted(empty_rows, "row")));
  if (hidden_labels.count > 0) {
    add(hidden_labels.where() + " looks like a row of totals, and is kept so that the output lines up with the file");
  }
  if (swallowing_quotes.count > 0) {
    add(swallowing_quotes.where() +
        " opens a quote that takes in later lines, though each looks like a row; if they are rows, set data.quotes to "
        "false");
  }
  if (repeated_headers > 0) add(fmt::format("skipped {} of the header", counted(repeated_headers, "repeat")));
  return all;
}

}  // namespace adanet
