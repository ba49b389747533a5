#include "adanet/data/infer/fetch_columns.h"

#include <algorithm>

#include "adanet/base/parallel.h"
#include "adanet/data/columns/spread.h"

namespace adanet {
namespace {

// A source may have its numbers row after row, where neighbouring columns share their cache lines.
void fetch_together(const Table& table, std::span<const Column* const> deferred, std::span<Column> fetched) {
  constexpr std::size_t block_rows = 1024;
  parallel_blocks(table.rows(), block_rows, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < deferred.size(); ++i)
      table.fetch(*deferred[i], first, std::span(fetched[i].numbers).subspan(first, count));
  });
}

}  // namespace

void visit_fetched(const Table& table, std::span<const Column* const> deferred,
                   const std::function<void(std::size_t, const Column&)>& visit) {
  if (deferred.empty()) return;
  // As doubles, a quarter of the columns take half of what all the features will. Packed ones share no cache lines.
  const std::size_t most = deferred.front()->packed ? thread_count() : 16;
  std::vector<Column> fetched(std::clamp<std::size_t>(deferred.size() / 4, 1, most), Column::of_numbers({}, {}));
  parallel_for(fetched.size(), [&](std::size_t i) { fetched[i].numbers.resize(table.rows()); });
  for (std::size_t first = 0; first < deferred.size(); first += fetched.size()) {
    const std::span group = deferred.subspan(first, std::min(fetched.size(), deferred.size() - first));
    fetch_together(table, group, fetched);
    parallel_for(group.size(), [&](std::size_t i) {
      Column& column = fetched[i];
      column.name = group[i]->name;
      column.writing = group[i]->writing;
      column.is_float32 = group[i]->is_float32;
      // Widening is slow, and changes nothing unless an offset is to be taken from the numbers.
      if (column.is_float32 && centring_offset(column.numbers) != 0) column.widen();
      visit(first + i, column);
    });
  }
}

}  // namespace adanet
