#include "adanet/data/table/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/data/cells/units.h"
#include "adanet/data/cells/values.h"
#include "adanet/data/table/packed_numbers.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

template <class T>
void keep(std::vector<T>& values, const std::vector<bool>& kept) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (kept[row]) values[count++] = values[row];
  }
  values.resize(count);
}

void drop_unused_spellings(Column& column) {
  constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> new_codes(column.spellings.size(), unused);
  std::vector<std::string> used;
  for (std::uint32_t& code : column.codes) {
    if (new_codes[code] == unused) {
      new_codes[code] = static_cast<std::uint32_t>(used.size());
      used.push_back(std::move(column.spellings[code]));
    }
    code = new_codes[code];
  }
  for (std::size_t code = 0; code < new_codes.size() && !column.writing.has_lost_text; ++code) {
    column.writing.has_lost_text = new_codes[code] == unused && is_word(column.spellings[code]);
  }
  column.spellings = std::move(used);
}

std::vector<double> in_unit(const Table& table, const Column& seconds, const std::string& unit) {
  std::vector<double> values = seconds.numbers;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isnan(values[row])) continue;
    const std::optional<double> value = converted(values[row], "s", unit);
    if (!value) table.refuse(seconds, row, "holds times or durations, where other numbers are needed");
    values[row] = *value;
  }
  return values;
}

}  // namespace

const Column& Table::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  if (found != columns.end()) return *found;
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  throw InputError(fmt::format("{} has no column {}; {}", file, in_quotes(name), suggest(name, names)));
}

std::vector<double> Table::numbers(const Column& source, const Notation& notation, std::string_view remedy) const {
  if (source.type == Column::Type::timestamp)
    return refuse_values(source, "holds timestamps, where numbers are needed");
  if (source.type == Column::Type::clock || source.type == Column::Type::duration)
    return in_unit(*this, source, notation.unit);
  if (source.deferred) {
    std::vector<double> values(rows());
    fetch(source, 0, values);
    return values;
  }
  if (!source.is_spelt()) return source.numbers;
  std::vector<std::optional<double>> parsed(source.spellings.size());
  NumberReader reader(source.writing.decimal, sentinels, source.writing.precedent, notation);
  std::ranges::transform(source.spellings, parsed.begin(), [&](const std::string& cell) { return reader.read(cell); });
  std::vector<double> values(rows());
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::optional<double>& number = parsed[source.codes[row]];
    if (!number) refuse(source, row, reader.fault(source.text(row), remedy));
    values[row] = *number;
  }
  return values;
}

std::size_t Table::held_bytes() const {
  std::size_t bytes = 0;
  for (const Column& each : columns) {
    std::size_t letters = 0;
    for (const std::string& spelling : each.spellings) letters += spelling.size();
    bytes += std::span(each.numbers).size_bytes() + std::span(each.codes).size_bytes() +
             bytes_of_spellings(each.spellings.size(), letters);
  }
  return bytes;
}

std::size_t Table::packed_bytes() const {
  std::size_t bytes = 0;
  for (const Column& each : columns) bytes += each.packed ? each.packed->bytes() : 0;
  return bytes;
}

void Table::forget_before(std::size_t row) {
  const std::size_t position = row == rows() ? SIZE_MAX : positions.empty() ? row : positions[row];
  for (const Column& each : columns) {
    if (each.packed) each.packed->forget_before(position);
  }
}

void Table::fetch(const Column& source, std::size_t first, std::span<double> numbers) const {
  if (numbers.empty()) return;
  if (positions.empty()) return source.deferred(first, numbers);
  const std::span<const Row> wanted = std::span(positions).subspan(first, numbers.size());
  // Reading a short stretch whole is faster than reading round each row that was left out.
  std::array<double, 1024> stretch;  // NOLINT(*-member-init): written before it is read
  if (const std::size_t length = wanted.back() - wanted.front() + 1; length <= stretch.size()) {
    source.deferred(wanted.front(), std::span(stretch).first(length));
    std::ranges::transform(wanted, numbers.begin(), [&](Row position) { return stretch[position - wanted.front()]; });
    return;
  }
  const std::size_t half = numbers.size() / 2;
  fetch(source, first, numbers.first(half));
  fetch(source, first + half, numbers.subspan(half));
}

std::string Table::place_of(std::size_t row) const {
  const std::size_t line = lines[row] % lines_in_a_file;
  const std::string place = has_lines ? fmt::format("line {}", line) : fmt::format("position {}", line - 1);
  return files.empty() ? place : fmt::format("{} of {}", place, files[lines[row] / lines_in_a_file]);
}

void Table::refuse(const Column& source, std::size_t row, std::string_view fault) const {
  const std::string& name = files.empty() ? file : files[lines[row] / lines_in_a_file];
  const std::size_t line = lines[row] % lines_in_a_file;
  std::string place = has_lines ? fmt::format("{}:{}", name, line) : fmt::format("{}, at position {}", name, line - 1);
  if (!source.own_file.empty()) place = fmt::format("{}:{}", source.own_file, source.own_lines[row]);
  throw InputError(fmt::format("{}: column {} {}", place, in_quotes(source.name), fault));
}

std::vector<double> Table::refuse_values(const Column& source, std::string_view fault) const {
  for (std::size_t row = 0; row < source.rows(); ++row) {
    if (!std::isnan(source.numbers[row])) refuse(source, row, fault);
  }
  return source.numbers;
}

Table Table::subset(std::span<const Row> listed) const {
  Table part{.file = file,
             .has_lines = has_lines,
             .files = files,
             .skipped_lines = skipped_lines,
             .images = images,
             .unnamed_columns = unnamed_columns,
             .has_unnamed_index = has_unnamed_index,
             .sentinels = sentinels,
             .date_order = date_order};
  for (const Row row : listed) part.lines.push_back(lines[row]);
  for (const Column& each : columns) {
    Column& column = part.columns.emplace_back(each.subset(each.deferred ? listed.first(0) : listed));
    for (std::size_t i = 0; each.deferred && i < listed.size(); ++i)
      fetch(each, listed[i], {&column.numbers.emplace_back(), 1});
  }
  return part;
}

std::string positional_name(std::size_t position) { return fmt::format("column_{}", position + 1); }

void Table::keep_rows(const std::vector<bool>& kept) {
  if (positions.empty() && std::ranges::any_of(columns, [](const Column& each) { return bool{each.deferred}; })) {
    positions.resize(rows());
    std::iota(positions.begin(), positions.end(), 0);
  }
  keep(positions, kept);
  keep(lines, kept);
  for (Column& each : columns) {
    keep(each.numbers, kept);
    keep(each.codes, kept);
    keep(each.own_lines, kept);
    drop_unused_spellings(each);
  }
}

}  // namespace adanet
