#include "adanet/data/csv/skipped_lines.h"

#include <fmt/format.h>

#include <array>

namespace adanet {
namespace {

std::string name_lines(const std::set<std::size_t>& lines) {
  const std::size_t first = *lines.begin();
  const std::size_t last = *lines.rbegin();
  if (first == last) return fmt::format("line {}", first);
  if (last - first + 1 == lines.size()) return fmt::format("lines {} to {}", first, last);
  return fmt::format("{} lines from line {} to line {}", lines.size(), first, last);
}

}  // namespace

void SkippedLines::add(Reason reason, std::size_t first, std::size_t count) {
  for (std::size_t line = first; line < first + count; ++line) {
    if (lines_.insert(line).second) added_[reason].insert(line);
  }
}

SkippedLines SkippedLines::between(std::size_t first, std::size_t end) const {
  return SkippedLines({lines_.lower_bound(first), lines_.lower_bound(end)});
}

void SkippedLines::add(const SkippedLines& other) {
  for (const auto& [reason, lines] : other.added_) {
    for (const std::size_t line : lines) add(reason, line, 1);
  }
}

Notices SkippedLines::notices(const std::string& file) const {
  constexpr std::array<const char*, 5> reasons{"above the table (data.skip_lines)", "as a second header", "as comments",
                                               "as notes under the table", "as totals of other rows"};
  Notices all;
  for (const auto& [reason, lines] : added_) {
    all.push_back(fmt::format("{}: skipped {} {}", file, name_lines(lines), reasons[static_cast<std::size_t>(reason)]));
  }
  return all;
}

}  // namespace adanet
