#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "adanet/data/csv/csv_writer.h"
#include "adanet/data/csv/record_reader.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

using Cells = std::vector<std::vector<std::string>>;

struct Files : Scratch {
  Table table(std::string_view text, const ReadingPlan& plan = {.others = Reading::text}) const {
    return read_table(write("t.csv", text), plan);
  }

  Cells records(std::string_view text) const {
    RecordReader reader(ByteSource(write("t.csv", text)), {.header = false}, {});
    Cells all;
    while (reader.next()) {
      std::vector<std::string>& row = all.emplace_back();
      for (std::size_t i = 0; i < reader.header().size(); ++i) row.emplace_back(reader.cells()[i]);
    }
    return all;
  }
};

BOOST_AUTO_TEST_SUITE(table_reader)

BOOST_FIXTURE_TEST_CASE(quotes_protect_separators_quotes_and_line_ends, Files) {
  BOOST_CHECK((records("\"a,b\",\"say \"\"hi\"\"\"\n\"two\nlines\",\"\"\n5\" nail, \"x\" \n") ==
               Cells{{"a,b", "say \"hi\""}, {"two\nlines", ""}, {"5\" nail", "x"}}));
}

BOOST_FIXTURE_TEST_CASE(every_line_end_and_separator_reads_the_same, Files) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::string text = fmt::format("a{0}b{1}{1} 1 {0}{1}{0}2", separator, end);
      const Cells expected{{"a", "b"}, {"1", ""}, {"", "2"}};
      BOOST_CHECK(records(text) == expected);
      BOOST_CHECK(records("\xEF\xBB\xBF" + text + end) == expected);
      BOOST_CHECK((table(text).lines == std::vector<std::size_t>{3, 4}));
    }
  }
}

BOOST_FIXTURE_TEST_CASE(separators_inside_quotes_do_not_sway_the_choice_of_one, Files) {
  BOOST_CHECK((records("\"a,b,c\";d\n1,5;2\n") == Cells{{"a,b,c", "d"}, {"1,5", "2"}}));
}

BOOST_FIXTURE_TEST_CASE(a_record_reads_the_same_wherever_a_block_ends_in_it, Files) {
  constexpr std::size_t block = std::size_t{1} << 20U;
  const std::string awkward = "\"x\"\"\r\ny\" ,\"z\"\r\n";
  for (std::size_t inside = 0; inside <= awkward.size() + 1; ++inside) {
    const Table read = table("a,b\r\n1," + std::string(block - 9 - inside, 'f') + "\r\n" + awkward + "last,row");
    BOOST_TEST_CONTEXT(inside << " bytes in the first block") {
      BOOST_CHECK((read.lines == std::vector<std::size_t>{2, 3, 5}));
      BOOST_TEST(read.column("a").text(1) == "x\"\r\ny");
      BOOST_TEST(read.column("b").text(1) == "z");
      BOOST_TEST(read.column("b").text(2) == "row");
    }
  }
}

BOOST_FIXTURE_TEST_CASE(a_cell_may_be_longer_than_a_block, Files) {
  BOOST_TEST(table("a,b\n\"" + std::string(3'000'000, 'x') + "\",2\n").column("a").text(0).size() == 3'000'000);
}

BOOST_FIXTURE_TEST_CASE(a_broken_row_is_refused_with_its_line, Files) {
  const auto reading = [&](const char* rows) { return [=, this] { table(std::string("a,b\n\"1\n1\",2\n") + rows); }; };
  BOOST_TEST(refuses(reading("1,2,3\n"), {"t.csv:4:", "3 cells", "header has 2"}));
  BOOST_TEST(refuses(reading("\n1\n"), {"t.csv:5:", "1 cell,"}));
  BOOST_TEST(refuses(reading("1,\"open\n3,4\n"), {"t.csv:4:", "cell 2", "never closed"}));
  BOOST_TEST(refuses(reading("\"a\"b,2\n"), {"t.csv:4:", "closing quote"}));
  BOOST_TEST(refuses([&] { table("a,b\n1,2\n3,x\n", {.others = Reading::numbers}); }, {"t.csv:3:", "'b'", "'x'"}));
}

BOOST_FIXTURE_TEST_CASE(a_file_that_is_no_table_is_refused_with_the_remedy, Files) {
  BOOST_TEST(refuses([&] { table(""); }, {"t.csv", "empty"}));
  BOOST_TEST(refuses([&] { table("a,b\n"); }, {"no rows"}));
  BOOST_TEST(refuses([&] { table("\x1F\x8B\x08\x01..."); }, {"t.csv", "gzip"}));
  BOOST_TEST(refuses([&] { table("\xFF\xFE..."); }, {"utf-16", "data.encoding"}));
  BOOST_TEST(refuses([&] { table("PK\x03\x04..."); }, {".xlsx", "save it as CSV"}));
  BOOST_TEST(refuses([&] { table({"a\0b", 3}); }, {"not text"}));
  BOOST_TEST(refuses([&] { table("price\n1\n", {{{"prise", Reading::text}}}); }, {"'prise'", "did you mean 'price'"}));
  BOOST_TEST(refuses([&] { read_table(path("absent.csv"), {}); }, {"absent.csv", "No such file"}));
  BOOST_TEST(refuses([&] { read_table(path(), {}); }, {"folder"}));
}

BOOST_FIXTURE_TEST_CASE(words_for_missing_values_and_infinities_read_as_missing_values, Files) {
  const Table read = table("a\n+1.5\n-2e3\nNA\nnull\n?\n\"\"\ninf\nnan\n", {.others = Reading::numbers});
  std::vector<double> expected{1.5, -2000};
  expected.resize(8, not_a_number);
  BOOST_TEST(near(read.column("a").numbers, expected));
}

BOOST_FIXTURE_TEST_CASE(text_after_many_numbers_loses_no_spelling, Files) {
  std::string text = "code\n";
  for (int i = 0; i < 400; ++i) text += fmt::format("{}.0\n", i);
  BOOST_TEST(!table(text, {.others = Reading::either}).column("code").is_spelt());
  const Table mixed = table(text + "A1\n", {.others = Reading::either});
  BOOST_TEST(mixed.column("code").text(7) == "7.0");
  BOOST_TEST(mixed.column("code").text(400) == "A1");
}

BOOST_FIXTURE_TEST_CASE(a_file_can_be_read_in_parts, Files) {
  const FileSource file(write("t.csv", "a\n1\n2\n3\n"));
  const auto batches = file.open({.others = Reading::numbers});
  BOOST_TEST(near(batches->next(2).column("a").numbers, {1, 2}));
  BOOST_TEST(near(batches->next(2).column("a").numbers, {3}));
  BOOST_TEST(batches->next(2).rows() == 0);
}

BOOST_FIXTURE_TEST_CASE(rows_of_empty_cells_can_be_kept_except_at_the_end, Files) {
  const std::string text = "a,b,c,d\n1,2,3,4\n,,,\n\n,,,\n5,6,7,8\n,,,\n";
  BOOST_TEST(table(text).rows() == 2U);
  const Table kept = table(text, {.others = Reading::numbers, .keeps_empty_rows = true});
  BOOST_TEST(near(kept.column("d").numbers, {4, not_a_number, not_a_number, 8}));
  BOOST_CHECK((kept.lines == std::vector<std::size_t>{2, 3, 5, 6}));
  BOOST_TEST(table(",,,\n1,2,3,4\n", {.others = Reading::numbers, .keeps_empty_rows = true}).rows() == 2U);
}

BOOST_FIXTURE_TEST_CASE(a_row_of_millions_of_cells_is_refused_before_it_is_split, Files) {
  BOOST_TEST(
      refuses([&] { table("a,b\n1,2\n" + std::string(3'000'000, ',')); }, {"t.csv:3:", "limit of 200000 columns"}));
}

BOOST_AUTO_TEST_CASE(the_writer_quotes_only_where_it_must_and_keeps_every_digit) {
  std::ostringstream output;
  CsvWriter csv(output);
  for (const char* cell : {"plain", "a,b", "q\"", "two\nlines", ""}) csv.text(cell);
  csv.number(0.1F);
  csv.number(1700000000.25);
  csv.end_row();
  BOOST_TEST(output.str() == "plain,\"a,b\",\"q\"\"\",\"two\nlines\",,0.1,1700000000.25\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
