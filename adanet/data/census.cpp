#include "adanet/data/census.h"

namespace adanet {

Census::Census(const Table& table, const Column& column, bool (*test)(std::string_view)) {
  const std::vector<std::size_t> counts = column.counts();
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const std::string& cell = column.spellings[code];
    if (table.is_gap(cell)) continue;
    if (test(cell)) {
      passed += counts[code];
      ++distinct_passed;
    } else {
      if (failed == 0) example = cell;
      failed += counts[code];
    }
  }
}

}  // namespace adanet
