#include "adanet/data/read/text_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adanet/base/parallel.h"
#include "adanet/data/csv/record_reader.h"
#include "adanet/data/limits.h"
#include "adanet/data/read/short_decimals.h"
#include "adanet/text/text.h"

namespace adanet {

RawRows split_rows(RecordReader& records, std::span<const SourceColumn> sources, std::size_t most_rows) {
  // A copy, since the thread that parses keeps writing beside the originals.
  std::vector<std::size_t> positions;
  for (const SourceColumn& source : sources) positions.push_back(source.position);
  constexpr std::size_t most_reserved_rows = std::size_t{1} << 14U;
  RawRows rows{.columns = std::vector<RawCells>(positions.size())};
  for (RawCells& column : rows.columns) column.reserve(std::min(most_rows, most_reserved_rows));
  try {
    while (rows.lines.size() < most_rows && records.next()) {
      for (std::size_t i = 0; i < positions.size(); ++i) rows.columns[i].add(records.cells()[positions[i]]);
      rows.lines.push_back(records.line());
    }
  } catch (const InputError&) {
    rows.fault = std::current_exception();
  }
  return rows;
}

// For a column that has met a cell which it cannot keep as a number. False if that is a fault.
bool TextRows::may_reread(std::size_t column) {
  SourceColumn& source = sources_[column];
  source.must_be_reread = source.reading != Reading::numbers;
  return source.must_be_reread;
}

// False if the cell is a fault.
bool TextRows::add(std::size_t column, std::string_view cell) {
  sources_[column].decimal.observe(cell);
  return collectors_[column].add(cell) || may_reread(column);
}

void TextRows::refuse(std::size_t column, const Fault& fault) const {
  throw InputError(fmt::format("{}:{}: column {} {}", table_.file, fault.line, in_quotes(sources_[column].name),
                               collectors_[column].number_reader().fault(fault.cell, "correct it or leave it empty")));
}

void TextRows::refuse_first(std::span<const std::optional<Fault>> by_column) const {
  const auto first = std::ranges::min_element(
      by_column, {}, [](const std::optional<Fault>& fault) { return fault ? fault->line : SIZE_MAX; });
  if (first == by_column.end()) return;
  if (const std::optional<Fault>& fault = *first) refuse(static_cast<std::size_t>(first - by_column.begin()), *fault);
}

// A column's cells are parsed in order, since one may settle how the next is read. Columns are independent.
void TextRows::parse(const RawRows& rows) {
  std::vector<std::optional<Fault>> faults(collectors_.size());
  parallel_for(collectors_.size(), [&](std::size_t i) {
    collectors_[i].reserve(rows.lines.size());
    for (std::size_t row = 0; row < rows.lines.size() && !faults[i]; ++row) {
      if (!add(i, rows.columns[i][row])) faults[i] = {rows.lines[row], rows.columns[i][row]};
    }
  });
  refuse_first(faults);
  if (rows.fault) std::rethrow_exception(rows.fault);
  table_.lines = rows.lines;
}

// The first rows show which columns are numbers, so that the pieces after them can parse those at once.
void TextRows::read(RecordReader& records, std::size_t most_rows, const ReadingPlan& plan) {
  for (bool needs_one_reader = true; table_.rows() < most_rows;) {
    if (needs_one_reader && !read_singly(records, most_rows, records.piece_bytes())) return;
    needs_one_reader = !read_pieces(records, most_rows);
    if (table_.rows() > most_rows_in_table) records.fail(fmt::format("the limit is {} rows", most_rows_in_table));
    if (plan.watch) plan.watch(progress(records));
  }
}

// False at the end of the file.
bool TextRows::read_singly(RecordReader& records, std::size_t most_rows, std::size_t bytes) {
  constexpr std::size_t long_table_rows = 1U << 16U;
  for (const std::size_t end = records.bytes_passed() + bytes;
       records.bytes_passed() < end && table_.rows() < most_rows;) {
    if (!records.next()) return false;
    for (std::size_t i = 0; i < collectors_.size(); ++i) {
      const std::string_view cell = records.cells()[sources_[i].position];
      if (!add(i, cell)) refuse(i, {records.line(), cell});
    }
    table_.lines.push_back(records.line());
  }
  if (table_.rows() >= long_table_rows) std::ranges::for_each(collectors_, &ColumnCollector::pack);
  return true;
}

TextRows::Piece TextRows::read_piece(RecordReader& rows, std::size_t most_rows) const {
  // Each column's cells, and its position in the file.
  std::vector<std::pair<PieceCells*, std::size_t>> of_decimals;
  std::vector<std::pair<PieceCells*, std::size_t>> of_others;
  std::string separators;
  Piece piece;
  piece.columns.reserve(sources_.size());
  piece.lines.reserve(most_rows);
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    std::optional<Decimal> plain = collectors_[i].plain_decimal();
    if (plain && !sources_[i].decimal.ignores_plain(*plain)) plain.reset();
    PieceCells& cells = piece.columns.emplace_back(plain, table_.sentinels, most_rows);
    const std::optional<char> separator = cells.separator();
    (separator ? of_decimals : of_others).emplace_back(&cells, sources_[i].position);
    if (separator) separators += *separator;
  }
  ShortDecimals decimals(separators, rows.unread());
  // Codes wait here until each column has whole cache lines to write.
  constexpr std::size_t batch_rows = 32;
  std::vector<NumberBlock::Code> batch(batch_rows * decimals.width());
  const auto pass_on = [&, width = decimals.width()](std::size_t count) {
    std::array<NumberBlock::Code, batch_rows> codes{};
    for (std::size_t i = 0; i < of_decimals.size(); ++i) {
      for (std::size_t row = 0; row < batch_rows; ++row) codes[row] = batch[row * width + i];
      of_decimals[i].first->add(std::span(codes).first(count));
    }
  };
  while (rows.next()) {
    const RecordReader::Cells row = rows.cells();
    const auto cell = [row, columns = of_decimals.data()](std::size_t i) { return row[columns[i].second]; };
    NumberBlock::Code* const codes = batch.data() + piece.lines.size() % batch_rows * decimals.width();
    const bool has_others = decimals.parse(cell, codes);
    for (std::size_t i = 0; has_others && i < of_decimals.size(); ++i) {
      if (codes[i] == ShortDecimals::none) codes[i] = of_decimals[i].first->code_of(cell(i));
    }
    for (const auto& [cells, position] : of_others) cells->add(row[position]);
    piece.lines.push_back(rows.line());
    if (piece.lines.size() % batch_rows == 0) pass_on(batch_rows);
  }
  pass_on(piece.lines.size() % batch_rows);
  return piece;
}

std::optional<TextRows::Fault> TextRows::add(std::size_t column, Piece& piece) {
  PieceCells& cells = piece.columns[column];
  for (const std::string& cell : cells.listed().all()) sources_[column].decimal.observe(cell);
  const std::optional<std::size_t> position = collectors_[column].add(cells);
  if ((!position && !collectors_[column].has_mixed_units()) || may_reread(column) || !position) return std::nullopt;
  return Fault{piece.lines[cells.first_row_of(*position)], cells.listed()[*position]};
}

// False if what follows is not for pieces.
bool TextRows::read_pieces(RecordReader& records, std::size_t most_rows) {
  constexpr std::size_t pieces_for_a_thread = 4;
  constexpr std::size_t most_bytes = std::size_t{64} << 20U;
  std::vector<Piece> pieces(std::min(pieces_for_a_thread * thread_count(), most_bytes / records.piece_bytes()));
  const std::size_t standing = records.read_pieces(
      pieces.size(), most_rows - table_.rows(),
      [&](std::size_t piece, RecordReader& rows, std::size_t lines) { pieces[piece] = read_piece(rows, lines); });
  const bool were_all_read = standing == pieces.size();
  pieces.resize(standing);

  std::vector<std::optional<Fault>> faults(collectors_.size());
  parallel_for(pieces.empty() ? 0 : collectors_.size(), [&](std::size_t i) {
    for (std::size_t piece = 0; piece < pieces.size() && !faults[i]; ++piece) faults[i] = add(i, pieces[piece]);
  });
  refuse_first(faults);
  for (const Piece& piece : pieces) table_.lines.insert(table_.lines.end(), piece.lines.begin(), piece.lines.end());
  return were_all_read;
}

ReadingProgress TextRows::progress(const RecordReader& records) const {
  ReadingProgress progress{table_.rows(), records.oddities().bytes(), records.share_read()};
  for (const ColumnCollector& collector : collectors_) progress.bytes += collector.bytes();
  return progress;
}

}  // namespace adanet
