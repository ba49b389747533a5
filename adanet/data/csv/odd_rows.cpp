#include "adanet/data/csv/odd_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace adanet {

bool is_rule(std::span<const std::string_view> cells) {
  const auto is_drawn = [](std::string_view cell) { return cell.find_first_not_of("-+=") == std::string_view::npos; };
  // One or two dashes are a missing value.
  const auto is_long = [](std::string_view cell) { return cell.starts_with("---") || cell.starts_with("==="); };
  return std::ranges::all_of(cells, is_drawn) && std::ranges::any_of(cells, is_long);
}

bool is_closing_line(std::span<const std::string_view> cells) {
  const std::string_view text = cells.front();
  if (cells.size() > 1 || !text.starts_with('(')) return cells.size() == 1 && text == "\x1A";
  const std::size_t digits_end = text.find_first_not_of("0123456789", 1);
  return text.ends_with(')') && digits_end > 1 && text.substr(digits_end).starts_with(" row");
}

bool has_a_row_on_each_line(std::string_view record, char separator, std::size_t width) {
  for (RecordSplitter splitter({separator, false}); !record.empty(); record.remove_prefix(splitter.bytes())) {
    if (splitter.split(record, true) != RecordSplitter::Outcome::record || splitter.cells().size() != width)
      return false;
  }
  return true;
}

std::string LineCount::where() const {
  return fmt::format("line {}{}", first_line, count > 1 ? fmt::format(" (the first of {})", count) : "");
}

}  // namespace adanet
