// Arrays laid out by hand from Arrow's specification. The Python tests have real producers, but no sanitizer.

#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/data/arrow/arrow_writer.h"
#include "adanet/data/arrow/column_types.h"
#include "adanet/data/read/arrow_file.h"
#include "adanet/data/read/file_source.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using Cells = std::vector<std::string>;

ArrowArray array_of(std::int64_t length, std::span<const void*> buffers, std::int64_t offset = 0) {
  return {.length = length,
          .null_count = -1,
          .offset = offset,
          .n_buffers = std::ssize(buffers),
          .buffers = buffers.data()};
}

Cells cells_of(ChunkedColumn column, const std::vector<Row>& rows) {
  Column read = borrow(std::move(column)).subset(rows);
  if (!read.is_spelt()) read = read.spelt_out(rows.size()).value();
  Cells cells;
  for (std::size_t row = 0; row < rows.size(); ++row) cells.push_back(read.text(row));
  return cells;
}

ChunkedColumn column_of(const char* format, const ArrowArray& array, const ArrowSchema* dictionary = nullptr) {
  ChunkedColumn column{.name = "x", .format = format, .dictionary = dictionary};
  column.append(Chunk::of(array, 0, static_cast<std::size_t>(array.length)));
  return column;
}

BOOST_AUTO_TEST_SUITE(arrow_columns)

BOOST_AUTO_TEST_CASE(rows_are_found_in_any_order_across_offsets_and_chunks) {
  const std::array<std::int16_t, 4> values{10, -20, 30, 40};
  const std::uint8_t validity = 0b1011;
  std::array<const void*, 2> buffers{&validity, values.data()};
  const ArrowArray sliced = array_of(3, buffers, 1);
  ChunkedColumn column = column_of("s", sliced);
  column.append(Chunk::of(sliced, 2, 0));
  column.append(Chunk::of(sliced, 2, 1));
  BOOST_TEST(cells_of(column, {3, 0, 1, 2}) == (Cells{"40", "-20", "", "40"}));
}

BOOST_AUTO_TEST_CASE(a_count_is_read_in_its_types_unit) {
  const std::array<std::int64_t, 2> values{86'401'500, -1000};
  std::array<const void*, 2> buffers{nullptr, values.data()};
  const ArrowArray array = array_of(2, buffers);
  BOOST_TEST(cells_of(column_of("tsm:", array), {0, 1}) ==
             (Cells{"1970-01-02 00:00:01.500000", "1969-12-31 23:59:59"}));
  BOOST_TEST(cells_of(column_of("ttu", array), {0}) == Cells{"00:01:26.401500"});
  BOOST_TEST(cells_of(column_of("tDm", array), {1}) == Cells{"-1 s"});
  BOOST_TEST(cells_of(column_of("d:18,3,64", array), {0, 1}) == (Cells{"86401.5", "-1"}));
  BOOST_TEST(refuses([&] { cells_of(column_of("tiD", array), {0}); }, {"'x'", "intervals"}));
}

BOOST_AUTO_TEST_CASE(a_long_key_keeps_its_last_digit) {
  const std::array<std::uint64_t, 2> values{18'446'744'073'709'551'615U, 7};
  std::array<const void*, 2> buffers{nullptr, values.data()};
  BOOST_TEST(cells_of(column_of("L", array_of(2, buffers)), {0, 1}) == (Cells{"18446744073709551615", "7"}));
}

BOOST_AUTO_TEST_CASE(a_view_holds_a_short_string_and_points_to_a_long_one) {
  const std::array<std::int32_t, 8> views{2, 'o' | 'k' << 8, 0, 0, 13, 0, 0, 2};
  std::array<const void*, 3> buffers{nullptr, views.data(), "..thirteen long"};
  const ArrowArray array = array_of(2, buffers);
  BOOST_TEST(cells_of(column_of("vu", array), {0, 1}) == (Cells{"ok", "thirteen long"}));
}

BOOST_AUTO_TEST_CASE(a_dictionary_gives_its_entries_and_an_index_beyond_it_is_refused) {
  const std::array<std::int32_t, 4> offsets{0, 2, 5, 6};
  std::array<const void*, 3> entry_buffers{nullptr, offsets.data(), "noyes\xFF"};
  ArrowArray entries = array_of(3, entry_buffers);
  const ArrowSchema strings{.format = "u"};
  const std::array<std::int8_t, 4> indices{1, 0, 2, 3};
  std::array<const void*, 2> buffers{nullptr, indices.data()};
  ArrowArray array = array_of(4, buffers);
  array.dictionary = &entries;
  BOOST_TEST(cells_of(column_of("c", array, &strings), {0, 1, 0}) == (Cells{"yes", "no", "yes"}));
  BOOST_TEST(refuses([&] { cells_of(column_of("c", array, &strings), {2}); }, {"'x'", "UTF-8"}));
  BOOST_TEST(refuses([&] { cells_of(column_of("c", array, &strings), {3}); }, {"'x'", "damaged"}));
}

BOOST_AUTO_TEST_CASE(a_written_table_outlives_its_writer_and_its_stream) {
  using Kind = TableWriter::Kind;
  std::vector<ChunkedColumn> columns;
  {
    ArrowWriter writer;
    for (const Kind kind : {Kind::text, Kind::integer, Kind::truth, Kind::float32}) writer.heading("name", kind);
    writer.end_row();
    for (int row = 0; row < 10; ++row) {
      writer.text(std::string(row, 'a'));
      writer.text(std::to_string(-row));
      writer.text(row == 9 ? "True" : "False");
      writer.number(static_cast<float>(row) / 10);
      writer.end_row();
    }
    columns = read_columns(std::move(writer).finish());
  }
  Cells cells;
  for (const ChunkedColumn& column : columns) std::ranges::copy(cells_of(column, {1, 9}), back_inserter(cells));
  BOOST_TEST(cells == (Cells{"a", "aaaaaaaaa", "-1", "-9", "False", "True", "0.1", "0.9"}));
}

// The test programs link no Arrow.
BOOST_FIXTURE_TEST_CASE(a_build_without_arrow_says_how_to_get_it, Scratch) {
  const auto read = [&](const std::string& contents) {
    Notices notices;
    return FileSource(write("table", contents)).read({.others = Reading::either}, notices);
  };
  BOOST_TEST(refuses([&] { read("PAR1\x15"); }, {"Parquet", "pip install", "conda-forge"}));
  BOOST_TEST(read("PAR1,ARROW1\n1,2\n3,4\n").columns.size() == 2U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
