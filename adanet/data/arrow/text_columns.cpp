#include "adanet/data/arrow/text_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adanet/base/error.h"
#include "adanet/data/cells/padding.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

const char* text_buffer(const Chunk& chunk, std::int32_t index = 0) {
  constexpr std::int32_t before_text = 2;
  return static_cast<const char*>(chunk.array->buffers[before_text + index]);
}

template <class Offset>
std::string_view between_offsets(const Chunk& chunk, std::size_t cell) {
  return {text_buffer(chunk) + chunk.at<Offset>(cell), text_buffer(chunk) + chunk.at<Offset>(cell + 1)};
}

/// A short string follows its length. A longer one has four bytes there, and then its buffer and its offset.
std::string_view viewed(const Chunk& chunk, std::size_t cell) {
  using View = std::array<std::int32_t, 4>;
  const auto [length, prefix, buffer, offset] = chunk.at<View>(cell);
  const auto size = static_cast<std::size_t>(length);
  if (size > sizeof(View) - sizeof length) return {text_buffer(chunk, buffer) + offset, size};
  return {reinterpret_cast<const char*>(chunk.place_of<View>(cell)) + sizeof length, size};
}

}  // namespace

SpellingTally::SpellingTally(std::string name, std::size_t rows) : column_{.name = std::move(name)} {
  column_.codes.reserve(rows);
}

std::uint32_t SpellingTally::code_of(std::string_view cell) {
  cell = unpadded(cell);
  if (const auto found = codes_.find(cell); found != codes_.end()) return found->second;
  if (!is_utf8(cell)) throw InputError(fmt::format("column {} has text that is not UTF-8", in_quotes(column_.name)));
  column_.spellings.emplace_back(cell);
  return codes_.emplace(cell, static_cast<std::uint32_t>(codes_.size())).first->second;
}

Column SpellingTally::finish() && {
  column_.merge_equivalent_spellings();
  return std::move(column_);
}

Column read_strings(const ChunkedColumn& source, std::span<const Row> rows) {
  const auto spell = source.format == "u"   ? between_offsets<std::int32_t>
                     : source.format == "U" ? between_offsets<std::int64_t>
                                            : viewed;
  Column column = spell_cells(source, rows, spell);
  const auto is_digits = [](const std::string& cell) { return cell.find_first_not_of("0123456789") == cell.npos; };
  if (std::ranges::all_of(column.spellings, is_digits)) column.type = Column::Type::category;
  return column;
}

Column read_truths(const ChunkedColumn& source, std::span<const Row> rows) {
  return spell_cells(source, rows, [](const Chunk& chunk, std::size_t cell) {
    return Chunk::bit(chunk.values, chunk.offset + cell) ? std::string_view("True") : "False";
  });
}

Column spelt_column(Column column) {
  return column.is_spelt() ? std::move(column) : column.spelt_out(column.rows()).value();
}

}  // namespace adanet
