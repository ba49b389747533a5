#pragma once

// Arrow's cells as a spelt Column.

#include <span>
#include <string>
#include <string_view>

#include "adanet/data/arrow/chunks.h"
#include "adanet/data/cells/text_map.h"
#include "adanet/data/table/column.h"

namespace adanet {

/// Builds a spelt column. Cells lose their padding, as those of a text file do.
class SpellingTally {
 public:
  SpellingTally(std::string name, std::size_t rows);

  /// Throws an InputError if the cell is not UTF-8.
  std::uint32_t code_of(std::string_view cell);
  void add(std::uint32_t code) { column_.codes.push_back(code); }
  void add(std::string_view cell) { add(code_of(cell)); }
  Column finish() &&;

 private:
  Column column_;
  TextMap<std::uint32_t> codes_;
};

/// `spell(chunk, cell)` is asked for each of the listed rows that has a value.
template <class Spell>
Column spell_cells(const ChunkedColumn& source, std::span<const Row> rows, const Spell& spell) {
  SpellingTally tally(source.name, rows.size());
  source.for_each(rows, [&](std::size_t /*i*/, const Chunk& chunk, std::size_t cell) {
    chunk.has_value(cell) ? tally.add(spell(chunk, cell)) : tally.add("");
  });
  return std::move(tally).finish();
}

/// Strings that are all digits were kept from being numbers on purpose, and are categories. What any others mean is
/// left to be inferred.
Column read_strings(const ChunkedColumn& source, std::span<const Row> rows);

/// As `False` and `True`.
Column read_truths(const ChunkedColumn& source, std::span<const Row> rows);

/// From a column of any type.
Column spelt_column(Column column);

}  // namespace adanet
