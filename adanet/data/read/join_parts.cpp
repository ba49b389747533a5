#include "adanet/data/read/join_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "adanet/base/parallel.h"
#include "adanet/data/cells/amounts.h"
#include "adanet/data/cells/codes.h"
#include "adanet/data/columns/timestamps.h"
#include "adanet/data/table/packed_numbers.h"
#include "adanet/data/table/spellings.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// One column's cells in each part.
using Pieces = std::vector<Column>;

/// Turns a spelt column into numbers, unless that would lose anything.
bool make_numbers(Column& column, const Sentinels& sentinels) {
  if (column.type != Column::Type::string) return false;
  NumberReader reader(column.writing.decimal, sentinels, column.writing.precedent);
  std::vector<double> by_code;
  for (const std::string& cell : column.spellings) {
    const std::optional<double> number = reader.read(cell);
    if (!number || is_code(cell) || reader.has_mixed_units()) return false;
    by_code.push_back(*number);
  }
  Column numbers = Column::of_numbers(column.name, column.by_row(by_code));
  numbers.writing = column.writing;
  numbers.writing.first_sign = reader.unit();
  numbers.writing.has_thousands_commas = reader.has_thousands_commas();
  column = std::move(numbers);
  return true;
}

Column without_cells(const Pieces& pieces) {
  const Column& first = pieces.front();
  Column joined{.name = first.name, .type = first.type, .is_float32 = true, .writing = first.writing};
  for (const Column& piece : pieces) {
    joined.zones = std::max(joined.zones, piece.zones);
    joined.is_float32 &= piece.is_float32;
    Writing& writing = joined.writing;
    if (writing.decimal == Decimal::infer) writing.decimal = piece.writing.decimal;
    if (writing.first_sign.empty()) writing.first_sign = piece.writing.first_sign;
    writing.has_thousands_commas |= piece.writing.has_thousands_commas;
    writing.has_lost_text |= piece.writing.has_lost_text;
  }
  return joined;
}

/// Whether any piece has this decimal separator, and a cell whose value depends on that.
bool relies_on(Decimal decimal, const Pieces& pieces) {
  const auto depends = [](const std::string& cell) {
    return cell.find_first_of(".,") != std::string::npos &&
           parse_amount(cell, Decimal::point) != parse_amount(cell, Decimal::comma);
  };
  return std::ranges::any_of(pieces, [&](const Column& piece) {
    return piece.writing.decimal == decimal && std::ranges::any_of(piece.spellings, depends);
  });
}

/// As $5 and €5 are, or 5% and 0.05 may be.
bool are_on_two_scales(const Pieces& pieces) {
  const std::string sign = without_cells(pieces).writing.first_sign;
  return std::ranges::any_of(pieces, [&](const Column& piece) {
    return piece.writing.first_sign != sign && (sign == "%" || !piece.writing.first_sign.empty());
  });
}

Column join_spelt(Pieces pieces) {
  Column joined = without_cells(pieces);
  for (const Decimal decimal : {Decimal::point, Decimal::comma}) {
    if (joined.writing.decimal != decimal && relies_on(decimal, pieces)) joined.writing.decimal = decimal;
  }
  Spellings spellings;
  for (Column& piece : pieces) {
    std::vector<std::uint32_t> codes;
    for (const std::string& cell : piece.spellings) codes.push_back(spellings.add(cell));
    for (const std::uint32_t code : piece.codes) joined.codes.push_back(codes[code]);
    piece = {};
  }
  joined.spellings = spellings.release();
  return joined;
}

Column join_numbers(Pieces pieces, bool may_defer) {
  Column joined = without_cells(pieces);
  PackedNumbers packed;
  for (Column& piece : pieces) {
    if (piece.is_float32 && !joined.is_float32) {
      if (piece.packed) piece.numbers = std::exchange(piece.packed, nullptr)->unpack();
      piece.widen();
    }
    piece.packed ? packed.append(std::move(*piece.packed)) : packed.append(piece.numbers);
    piece = {};
  }
  if (may_defer && joined.type == Column::Type::number) {
    joined.defer_to(std::move(packed));
  } else {
    joined.numbers = packed.unpack();
  }
  return joined;
}

/// Nothing if it must be read again as text.
std::optional<Column> join_column(Pieces pieces, const Table& table, const ReadingPlan& plan) {
  const std::string name = pieces.front().name;
  const bool is_either = plan.reading_of(name) == Reading::either;
  // A typed source's strings are never numbers, but it spells a target's if they are few.
  const bool may_be_numbers = is_either && (table.has_lines || std::ranges::count(plan.targets, name) > 0);
  const auto has_commas = [](const Column& piece) { return piece.writing.decimal == Decimal::comma; };
  const auto is_in_doubt = [](const Column& piece) { return piece.writing.is_decimal_assumed; };
  if (std::ranges::any_of(pieces, has_commas) && std::ranges::any_of(pieces, is_in_doubt)) {
    throw InputError(fmt::format(
        "{}: column {} has decimal commas in one file, and could have either separator in another; set data.decimal",
        table.file, in_quotes(name)));
  }
  const bool are_spelt = std::ranges::all_of(pieces, &Column::is_spelt);
  if (are_spelt && !(relies_on(Decimal::comma, pieces) && relies_on(Decimal::point, pieces))) {
    Column joined = join_spelt(std::move(pieces));
    if (may_be_numbers && joined.spellings.size() > most_spelt_numbers) make_numbers(joined, table.sentinels);
    if (table.has_lines && joined.spellings.size() > many_spellings && plan.may_be_timestamps(name))
      make_timestamps(joined, table);
    return joined;
  }
  const bool has_timestamps = std::ranges::count(pieces, Column::Type::timestamp, &Column::type) > 0;
  bool are_alike = true;
  for (Column& piece : pieces) {
    if (has_timestamps) make_timestamps(piece, table);
    are_alike = are_alike && (!piece.is_spelt() || (is_either && make_numbers(piece, table.sentinels))) &&
                piece.type == pieces.front().type;
  }
  if (are_alike && (!is_either || !are_on_two_scales(pieces)))
    return join_numbers(std::move(pieces), plan.may_defer(name));
  if (!are_spelt) return std::nullopt;
  throw InputError(
      fmt::format("{}: column {} has decimal points in one file and decimal commas in another; write them alike",
                  table.file, in_quotes(name)));
}

[[noreturn]] void refuse_lack(const Table& lacking, const Table& other, std::string_view column) {
  throw InputError(fmt::format("{} has no column {}, but {} has; the files of one table need the same columns",
                               lacking.file, in_quotes(column), other.file));
}

/// In the first part's order.
std::vector<Pieces> take_columns(std::span<Table> parts) {
  const Table& first = parts.front();
  std::unordered_map<std::string, std::size_t> positions;
  for (const Column& column : first.columns) positions.emplace(column.name, positions.size());
  std::vector<Pieces> columns(positions.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (Column& column : std::exchange(parts[i].columns, {})) {
      const auto found = positions.find(column.name);
      if (found == positions.end()) refuse_lack(first, parts[i], column.name);
      columns[found->second].push_back(std::move(column));
    }
    for (const Pieces& pieces : columns) {
      if (pieces.size() == i) refuse_lack(parts[i], first, pieces.front().name);
    }
  }
  return columns;
}

}  // namespace

std::size_t pack_part(Table& part, const ReadingPlan& plan) {
  if (part.images) throw InputError(part.file + " has images, which must all be in one file");
  parallel_for(part.columns.size(), [&](std::size_t i) {
    Column& column = part.columns[i];
    if (column.type != Column::Type::number || !plan.may_defer(column.name)) return;
    if (column.packed && part.positions.empty()) return;
    PackedNumbers packed;
    packed.append(part.numbers(column, {}, ""));
    column.defer_to(std::move(packed));
  });
  part.positions.clear();
  return part.held_bytes() + part.packed_bytes();
}

JoinedParts join_parts(std::vector<Table> parts, const ReadingPlan& plan) {
  std::vector<Pieces> columns = take_columns(parts);
  JoinedParts joined{std::move(parts.front())};
  Table& table = joined.table;
  for (Table& part : std::span(parts).subspan(1)) {
    std::ranges::copy(std::exchange(part.lines, {}), back_inserter(table.lines));
    table.unsampled_rows += part.unsampled_rows;
    table.skipped_lines.merge(part.skipped_lines);
  }
  for (Pieces& pieces : columns) {
    plan.deadline.throw_if_passed();
    const std::string name = pieces.front().name;
    if (std::optional<Column> column = join_column(std::move(pieces), table, plan)) {
      table.columns.push_back(std::move(*column));
    } else {
      joined.columns_to_reread.insert(name);
    }
  }
  return joined;
}

}  // namespace adanet
