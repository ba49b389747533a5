#include "adanet/data/arrow/column_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <numeric>
#include <unordered_map>

#include "adanet/base/error.h"
#include "adanet/base/half_float.h"
#include "adanet/data/arrow/text_columns.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Borrowed = MemorySource::Borrowed;
using Shared = std::shared_ptr<const ChunkedColumn>;
using Type = Column::Type;
__extension__ using Int128 = __int128;

template <class Stored, class Convert>
void fetch_numbers(const ChunkedColumn& source, const Convert& convert, std::size_t first_row,
                   std::span<double> values) {
  while (!values.empty()) {
    const Chunk chunk = source.chunk_of(static_cast<Row>(first_row));  // a copy can stay in registers
    const std::size_t skipped = first_row - chunk.first_row;
    const std::size_t count = std::min(values.size(), chunk.rows - skipped);
    for (std::size_t i = 0; i < count; ++i) {
      // The processor does not foresee long steps, such as those down a column of an array of rows.
      constexpr std::size_t look_ahead = 32;
      if (chunk.stride) __builtin_prefetch(chunk.place_of<Stored>(std::min(skipped + i + look_ahead, chunk.rows - 1)));
      const double value = convert(chunk.at<Stored>(skipped + i));
      values[i] = std::isfinite(value) ? value : missing_value;
    }
    for (std::size_t i = 0; chunk.validity != nullptr && i < count; ++i) {
      if (!chunk.has_value(skipped + i)) values[i] = missing_value;
    }
    first_row += count;
    values = values.subspan(count);
  }
}

/// A column like `blank`, whose numbers `convert` makes of each stored value. It also meets what a null cell holds.
template <class Stored, class Convert>
Borrowed numbers(const Shared& source, const Column& blank, Convert convert) {
  const auto fetch = [=](std::size_t first_row, std::span<double> values) {
    fetch_numbers<Stored>(*source, convert, first_row, values);
  };
  const auto subset = [=](std::span<const Row> rows) {
    Column column = blank;
    column.numbers.resize(rows.size());
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
      for (++end; end < rows.size() && rows[end] == rows[end - 1] + 1;) ++end;
      fetch(rows[first], std::span(column.numbers).subspan(first, end - first));
    }
    return column;
  };
  return {source->name, subset, blank.type == Type::number ? NumberFetcher(fetch) : nullptr};
}

template <class Stored>
Borrowed plain_numbers(const Shared& source) {
  return numbers<Stored>(source, {.type = Type::number, .is_float32 = std::is_same_v<Stored, float>},
                         [](Stored value) { return static_cast<double>(value); });
}

template <class Stored, class Test>
bool has_any(const ChunkedColumn& column, const Test& test) {
  return std::ranges::any_of(column.chunks, [&](const Chunk& chunk) {
    for (std::size_t cell = 0; cell < chunk.rows; ++cell) {
      if (test(chunk.at<Stored>(cell)) && chunk.has_value(cell)) return true;
    }
    return false;
  });
}

/// Keys that a double might not tell apart keep their digits, as they do in a text file.
template <class Stored>
Borrowed integers(const Shared& source) {
  if constexpr (sizeof(Stored) >= sizeof(std::int64_t)) {
    if (has_any<Stored>(*source, [](Stored value) { return std::abs(static_cast<double>(value)) >= 1e15; })) {
      return {source->name, [=](std::span<const Row> rows) {
                return spell_cells(*source, rows, [](const Chunk& chunk, std::size_t cell) {
                  return fmt::to_string(chunk.at<Stored>(cell));
                });
              }};
    }
  }
  return plain_numbers<Stored>(source);
}

template <class Stored>
Borrowed decimals(const Shared& source, int scale) {
  if (scale == 0) return integers<Stored>(source);
  return numbers<Stored>(source, {.type = Type::number}, [scale, divisor = std::pow(10.0, scale)](Stored digits) {
    // One division of two exact doubles is rounded as the written number is.
    const auto whole = static_cast<double>(digits);
    if (scale > 0 && scale <= 22 && std::abs(whole) < 0x1p53) return whole / divisor;
    return parse_number(fmt::format("{}e{}", digits, -scale)).value_or(missing_value);
  });
}

/// The format is d:precision,scale, and then the bits unless they are 128.
std::optional<Borrowed> decimals(const Shared& source) {
  int scale = 0;
  int bits = 128;
  if (std::sscanf(source->format.c_str(), "d:%*d,%d,%d", &scale, &bits) < 1) return std::nullopt;
  if (bits == 32) return decimals<std::int32_t>(source, scale);
  if (bits == 64) return decimals<std::int64_t>(source, scale);
  if (bits == 128) return decimals<Int128>(source, scale);
  using Halves = std::array<Int128, 2>;
  if (has_any<Halves>(*source, [](const Halves& value) { return value[1] != (value[0] < 0 ? -1 : 0); }))
    return unusable_column(source->name, "has decimals of over 38 digits; convert it to floats");
  auto lower_halves = std::make_shared<ChunkedColumn>(*source);
  for (Chunk& chunk : lower_halves->chunks) chunk.stride = sizeof(Halves);
  return decimals<Int128>(lower_halves, scale);
}

/// Counts of the `unit` s, m, u or n, as seconds over `divisor`.
template <class Stored>
Borrowed times(const Shared& source, const Column& blank, char unit, double divisor = 1) {
  const std::int64_t per_second = unit == 's' ? 1 : unit == 'm' ? 1'000 : unit == 'u' ? 1'000'000 : 1'000'000'000;
  return numbers<Stored>(source, blank, [=](std::int64_t count) {
    const std::int64_t seconds = count / per_second;
    return (static_cast<double>(seconds) + static_cast<double>(count % per_second) / static_cast<double>(per_second)) /
           divisor;
  });
}

Zones zones_named(std::string_view zone) {
  if (zone.empty()) return Zones::none;
  return zone == "UTC" || zone == "Etc/UTC" || zone == "+00:00" ? Zones::utc : Zones::offsets;
}

/// The formats are tdD and tdm for dates, ts, tt and tD before a unit, and for a timestamp a colon and its zone.
std::optional<Borrowed> times(const Shared& source) {
  constexpr double seconds_in_day = 86400;
  const std::string_view format = source->format;
  const char unit = format.at(2);
  if (format == "tdD")
    return numbers<std::int32_t>(source, {.type = Type::timestamp}, [](std::int32_t days) { return 1.0 * days; });
  switch (format[1]) {
    case 'd': return times<std::int64_t>(source, {.type = Type::timestamp}, unit, seconds_in_day);
    case 's':
      return times<std::int64_t>(source, {.type = Type::timestamp, .zones = zones_named(format.substr(4))}, unit,
                                 seconds_in_day);
    case 't':
      return unit == 's' || unit == 'm' ? times<std::int32_t>(source, {.type = Type::clock}, unit)
                                        : times<std::int64_t>(source, {.type = Type::clock}, unit);
    case 'D': return times<std::int64_t>(source, {.type = Type::duration}, unit);
    default: return std::nullopt;
  }
}

Borrowed missing_values(const Shared& source) {
  return {source->name,
          [](std::span<const Row> rows) { return Column::of_numbers({}, std::vector(rows.size(), missing_value)); }};
}

Borrowed halves(const Shared& source) { return numbers<std::uint16_t>(source, {.type = Type::number}, from_float16); }

template <Column (*read)(const ChunkedColumn&, std::span<const Row>)>
Borrowed spelt(const Shared& source) {
  return {source->name, [=](std::span<const Row> rows) { return read(*source, rows); }};
}

[[noreturn]] void refuse_entry(const ChunkedColumn& source) {
  throw InputError(fmt::format("column {} is damaged: a cell is none of its categories", in_quotes(source.name)));
}

/// Each chunk has a dictionary of its own, of which only the entries in use are spelt.
Column read_categories(const ChunkedColumn& source, std::span<const Row> rows) {
  ChunkedColumn indices = source;
  indices.dictionary = nullptr;
  const std::vector<double> entries = borrow(std::move(indices)).subset(rows).numbers;
  if (entries.size() != rows.size()) refuse_entry(source);
  std::size_t first_row = source.rows();
  std::function<Column(std::span<const Row>)> read_entries;
  std::size_t entry_count = 0;
  std::unordered_map<Row, std::uint32_t> codes;
  SpellingTally tally(source.name, rows.size());
  source.for_each(rows, [&](std::size_t i, const Chunk& chunk, std::size_t /*cell*/) {
    if (std::isnan(entries[i])) return tally.add("");
    if (std::exchange(first_row, chunk.first_row) != chunk.first_row) {
      ChunkedColumn dictionary = source.dictionary_of(chunk);
      entry_count = dictionary.rows();
      read_entries = borrow(std::move(dictionary)).subset;
      codes.clear();
    }
    if (entries[i] < 0 || entries[i] >= static_cast<double>(entry_count)) refuse_entry(source);
    const auto entry = static_cast<Row>(entries[i]);
    const auto [code, is_new] = codes.try_emplace(entry);
    if (is_new) code->second = tally.code_of(spelt_column(read_entries({&entry, 1})).text(0));
    tally.add(code->second);
  });
  Column column = std::move(tally).finish();
  column.type = Type::category;
  return column;
}

std::optional<Borrowed> typed(const Shared& source) {
  static const std::map<std::string_view, Borrowed (*)(const Shared&)> by_format{{"n", missing_values},
                                                                                 {"b", spelt<read_truths>},
                                                                                 {"c", integers<std::int8_t>},
                                                                                 {"C", integers<std::uint8_t>},
                                                                                 {"s", integers<std::int16_t>},
                                                                                 {"S", integers<std::uint16_t>},
                                                                                 {"i", integers<std::int32_t>},
                                                                                 {"I", integers<std::uint32_t>},
                                                                                 {"l", integers<std::int64_t>},
                                                                                 {"L", integers<std::uint64_t>},
                                                                                 {"e", halves},
                                                                                 {"f", plain_numbers<float>},
                                                                                 {"g", plain_numbers<double>},
                                                                                 {"u", spelt<read_strings>},
                                                                                 {"U", spelt<read_strings>},
                                                                                 {"vu", spelt<read_strings>},
                                                                                 {"_pli128", integers<Int128>}};
  if (!source->extension.empty()) return std::nullopt;
  if (source->dictionary != nullptr) return spelt<read_categories>(source);
  if (const auto found = by_format.find(source->format); found != by_format.end()) return found->second(source);
  if (source->format.starts_with("d:")) return decimals(source);
  return source->format.starts_with('t') ? times(source) : std::nullopt;
}

std::string contents_of(const ChunkedColumn& column) {
  if (!column.extension.empty()) return "values of the type " + in_quotes(column.extension);
  constexpr std::array<std::pair<std::string_view, const char*>, 12> contents{{{"z", "bytes"},
                                                                               {"Z", "bytes"},
                                                                               {"vz", "bytes"},
                                                                               {"w:", "bytes or objects"},
                                                                               {"+l", "lists"},
                                                                               {"+L", "lists"},
                                                                               {"+v", "lists"},
                                                                               {"+w", "lists"},
                                                                               {"+s", "structs"},
                                                                               {"+m", "maps"},
                                                                               {"+u", "unions"},
                                                                               {"ti", "calendar intervals"}}};
  for (const auto& [start, words] : contents) {
    if (column.format.starts_with(start)) return words;
  }
  return "values of the Arrow format " + in_quotes(column.format);
}

}  // namespace

Borrowed borrow(ChunkedColumn column) {
  const auto source = std::make_shared<const ChunkedColumn>(std::move(column));
  if (std::optional<Borrowed> borrowed = typed(source)) return std::move(*borrowed);
  return unusable_column(source->name, fmt::format("holds {}, which no model can read; convert it to numbers, text, "
                                                   "categories or times, or leave it out",
                                                   contents_of(*source)));
}

Borrowed unusable_column(const std::string& name, const std::string& fault) {
  return {name, [message = fmt::format("column {} {}", in_quotes(name), fault)](std::span<const Row>) -> Column {
            throw ColumnTypeError(message);
          }};
}

}  // namespace adanet
