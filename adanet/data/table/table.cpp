#include "adanet/data/table/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "adanet/base/error.h"
#include "adanet/data/cells/values.h"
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

}  // namespace

const Column& Table::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  if (found != columns.end()) return *found;
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  throw InputError(fmt::format("{} has no column {}; {}", file, in_quotes(name), suggest(name, names)));
}

std::vector<double> Table::numbers(const Column& source, const Notation& notation, std::string_view remedy) const {
  if (source.type == Column::Type::timestamp && rows() > 0)
    refuse(source, 0, "holds timestamps, where numbers are needed");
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

void Table::refuse(const Column& source, std::size_t row, std::string_view fault) const {
  const bool apart = !source.own_file.empty();
  throw InputError(fmt::format("{}:{}: column {} {}", apart ? source.own_file : file,
                               apart ? source.own_lines[row] : lines[row], in_quotes(source.name), fault));
}

Table Table::subset(std::span<const Row> listed) const {
  Table part{.file = file,
             .skipped_lines = skipped_lines,
             .images = images,
             .unnamed_columns = unnamed_columns,
             .has_unnamed_index = has_unnamed_index,
             .sentinels = sentinels,
             .date_order = date_order};
  for (const Row row : listed) part.lines.push_back(lines[row]);
  for (const Column& each : columns) part.columns.push_back(each.subset(listed));
  return part;
}

std::string positional_name(std::size_t position) { return fmt::format("column_{}", position + 1); }

void Table::keep_rows(const std::vector<bool>& kept) {
  keep(lines, kept);
  for (Column& each : columns) {
    keep(each.numbers, kept);
    keep(each.codes, kept);
    keep(each.own_lines, kept);
    drop_unused_spellings(each);
  }
}

}  // namespace adanet
