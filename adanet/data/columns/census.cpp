#include "adanet/data/columns/census.h"
#include "adanet/base/parallel.h"

#include <algorithm>

namespace adanet {

Census::Census(const Table& table, const Column& column, const std::function<bool(std::string_view)>& test) {
  const std::vector<std::size_t> counts = column.counts();
  enum class Outcome : std::uint8_t { missing, passes, fails, says_no_value };
  std::vector<Outcome> outcomes(counts.size());
  constexpr std::size_t block_cells = 8192;
  parallel_blocks(counts.size(), block_cells, [&](std::size_t first, std::size_t count) {
    std::ranges::transform(std::span(column.spellings).subspan(first, count), &outcomes[first],
                           [&](const std::string& cell) {
                             if (table.is_missing(cell)) return Outcome::missing;
                             if (test(cell)) return Outcome::passes;
                             return says_no_value(cell) ? Outcome::says_no_value : Outcome::fails;
                           });
  });
  std::size_t example_rows = 0;
  bool has_no_value = false;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const std::string& cell = column.spellings[code];
    if (outcomes[code] == Outcome::missing) continue;
    if (outcomes[code] == Outcome::passes) {
      passed += counts[code];
      ++distinct_passed;
      continue;
    }
    failed += counts[code];
    if (cell.find_first_of("0123456789") != std::string::npos) failed_with_digits += counts[code];
    if (outcomes[code] == Outcome::says_no_value) {
      has_no_value = true;
    } else {
      ++distinct_failed;
    }
    if (counts[code] <= example_rows) continue;
    example = cell;
    example_rows = counts[code];
  }
  distinct_failed += has_no_value ? 1 : 0;
}

bool Census::is_values_and_missing() const {
  if (failed == 0) return true;
  if (distinct_passed <= std::max<std::size_t>(distinct_failed, 2) || failed_with_digits * 19 > passed) return false;
  return distinct_failed == 1 || has_few_failures() || (distinct_passed > most_categories && passed > failed);
}

}  // namespace adanet
