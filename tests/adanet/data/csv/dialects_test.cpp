// Files as people and their programs save them.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include <tuple>
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/limits.h"
#include "adanet/data/read/file_source.h"
#include "adanet/data/split/row_keys.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using namespace std::string_literals;

std::string utf16(std::string_view latin1, bool big_endian) {
  std::string bytes;
  for (const char letter : latin1) bytes += big_endian ? "\0"s + letter : letter + "\0"s;
  return bytes;
}

struct Saved : Scratch {
  Notices notices;
  FileFormat format;

  Table table(std::string_view text, const char* wanted = "x") {
    notices.clear();
    return FileSource(write("t.csv", text)).read({{{wanted, Reading::either}}, Reading::either, format}, notices);
  }
  std::vector<double> numbers(std::string_view text, const char* wanted = "x") {
    const Table read = table(text, wanted);
    return numbers_in(read, read.column(wanted), "");
  }
  std::string told() const { return fmt::format("{}", fmt::join(notices, "\n")); }
};

BOOST_AUTO_TEST_SUITE(dialects)

BOOST_FIXTURE_TEST_CASE(ordinary_ways_to_save_a_table_read_the_same, Saved) {
  for (const std::string& text :
       {"name,x\ncafé,1.5\ntea,2"s, "name;x;;\r\ncafé;1,5;;\r\ntea;2;;\r\n;;;\r\n"s,
        "  name   x\n café \t 1.5  \n  tea   2\n"s, "name, X \n\"café\" , 1.5\n\n \ntea\u00A0,2,\n"s,
        "sep=|\nname|x\ncafé|1.5\ntea|2\n"s, "Drinks, by price\n\nname;x\ncafé;1,5\ntea;2\n"s,
        "Exported,today\nby,me\nname,x\ncafé,1.5\ntea,2\n"s, "Drinks,,\n,,\n,name,x\n,café,1.5\n,tea,2\n"s,
        "name,x\ncafé,1.5\nname,x\ntea,2\n"s, "X\n\nname,x\ncafé,1.5\ntea,2\n"s, "name\tx\n1\tcafé\t1.5\n2\ttea\t2\n"s,
        " name | x\n------+-----\n café | 1.5\n tea  | 2\n(2 rows)\n"s,
        "name,x\n----,-\ncafé,1.5\ntea,2\n\n(2 rows affected)\n"s, "name,x\r\ncafé,1.5\r\ntea,2\r\n\x1A"s,
        "\uFEFFname,x\ncafé,1.5\n\uFEFF\"name\",x\ntea,2\n"s,
        "\"name\" \"x\"\n\"1\" \"café\" 1.5\n\"2\" \"tea\" 2\n"s}) {
    BOOST_TEST_CONTEXT(text) {
      BOOST_TEST(near(numbers(text), {1.5, 2}));
      BOOST_CHECK((table(text).column("name").spellings == std::vector<std::string>{"café", "tea"}));
    }
  }
}

BOOST_FIXTURE_TEST_CASE(what_was_assumed_is_told_with_the_key_that_settles_it, Saved) {
  table("Title\nname,x\na,1\nb,2\n");
  BOOST_TEST(mentions(told(), {"line 1", "data.skip_lines"}));
  table("name,x\na,1\nb,2\nTotal,3\n");
  BOOST_TEST(mentions(told(), {"line 4", "totals"}));
}

BOOST_FIXTURE_TEST_CASE(text_in_another_encoding_is_refused_until_that_is_named, Saved) {
  const std::string latin1 = "name,x\ncaf\xE9,1\n";
  for (const auto& [encoding, text, line, name] : {std::tuple("cp1251", "name,x\n\xCF\xE0,1\n"s, "t.csv:2:", "Па"),
                                                   {"cp1252", latin1, "t.csv:2:", "café"},
                                                   {"latin-1", latin1, "t.csv:2:", "café"},
                                                   {"utf-16", "\xFF\xFE" + utf16(latin1, false), "t.csv:1:", "café"},
                                                   {"utf-16", "\xFE\xFF" + utf16(latin1, true), "t.csv:1:", "café"},
                                                   {"utf-16le", utf16("name,x\ntea,1\n", false), "t.csv:1:", "tea"}}) {
    format.encoding.reset();
    BOOST_TEST(refuses([&, bytes = text] { table(bytes); }, {line, "data.encoding"}));
    format.encoding = encoding;
    BOOST_TEST(table(text).column("name").text(0) == name);
  }
}

BOOST_FIXTURE_TEST_CASE(bytes_that_do_not_fit_the_encoding_are_refused_with_their_line_however_late, Saved) {
  std::string rows = "name,x\r\n";
  for (int row = 0; row < 150'000; ++row) rows += "Пётр,1\r\n";
  BOOST_TEST(table(rows).column("name").spellings == std::vector<std::string>{"Пётр"});
  BOOST_TEST(refuses([&] { table(rows + "caf\xE9,2\r\n"); }, {"t.csv:150002:", "UTF-8", "data.encoding"}));
  BOOST_TEST(refuses([&] { table("x,name\n1,a\n2,\xD0"); }, {"t.csv:3:"}));
  BOOST_TEST(refuses([&] { table("x,name\n1,\xF4\x90\x80\x80\n2,a\n"); }, {"t.csv:2:"}));
  format.encoding = "cp1258";
  BOOST_TEST(table("x,name\n1,eau").column("name").text(0) == "eau");
  format.encoding = "cp1252";
  BOOST_TEST(refuses([&] { table("name,x\n\x81,1\n"); }, {"t.csv:2:", "cp1252"}));
  format.encoding = "no such";
  BOOST_TEST(refuses([&] { table("x\n1\n"); }, {"data.encoding", "'no such'"}));
}

BOOST_FIXTURE_TEST_CASE(a_character_may_straddle_two_blocks, Saved) {
  for (std::size_t shift = 0; shift < 4; ++shift) {
    const Table read = table("x,y\n1," + std::string((std::size_t{1} << 20U) - 12 + shift, 'f') + "\n2,中\n");
    BOOST_TEST(read.column("y").text(1) == "中");
  }
}

BOOST_FIXTURE_TEST_CASE(a_file_with_no_header_keeps_its_first_row, Saved) {
  BOOST_TEST(near(numbers("?, a, 3\n1, b, 4\n", "column_3"), {3, 4}));
  BOOST_TEST(mentions(told(), {"no header", "data.header"}));
  BOOST_TEST(table("ham\tgo on\nspam\twin now\n", "column_1").rows() == 2);
  BOOST_TEST(refuses([&] { table("5,2,7\n1,2,3\n4,4,4\n", "2"); }, {"no header", "column_1 to column_3"}));
  BOOST_TEST(near(numbers("0,1,2\n5,6,7\n8,8,9\n", "2"), {7, 9}));
}

BOOST_FIXTURE_TEST_CASE(repeated_names_are_numbered, Saved) {
  const Table read = table("x,a,a,a_2\n1,2,3,4\n");
  BOOST_TEST(read.column("a_3").text(0) == "3");
  BOOST_TEST(mentions(told(), {"'a'", "'a_3'"}));
}

BOOST_FIXTURE_TEST_CASE(stray_quotes_between_tabs_are_text, Saved) {
  BOOST_TEST(table("x\tsaid\n1\t\"so\" he said\n2\tno\n").column("said").text(0) == "\"so\" he said");
  BOOST_TEST(table("x\tsaid\n1\t\"open\n2\tshut\"\n").rows() == 2);
  BOOST_TEST(table("x\tsaid\n1\t\"two\nlines\"\n2\tno\n").column("said").text(0) == "two\nlines");
}

BOOST_FIXTURE_TEST_CASE(a_blank_line_in_a_table_of_one_column_is_a_missing_value, Saved) {
  BOOST_TEST(near(numbers("x\n\n1,5\n\n\n2\n\n"), {not_a_number, 1.5, not_a_number, not_a_number, 2}));
  BOOST_CHECK((table("x\n1\n\n2\n").lines == std::vector<std::size_t>{2, 3, 4}));
}

BOOST_FIXTURE_TEST_CASE(the_column_or_its_neighbours_settle_the_decimal_separator, Saved) {
  BOOST_TEST(near(numbers("x;y\n1,234;a\n0,5;b\n"), {1.234, 0.5}));
  BOOST_TEST(near(numbers("x;y\n1.234;0,5\n"), {1234}));
  BOOST_TEST(near(numbers("x;y\n1,234;0.5\n"), {1234}));
  BOOST_TEST(near(numbers("x,y\n\"1,234\",a\n"), {1234}));
  BOOST_TEST(mentions(told(), {"'x'", "data.decimal"}));
}

BOOST_FIXTURE_TEST_CASE(a_decimal_separator_that_nothing_settles_is_refused, Saved) {
  BOOST_TEST(refuses([&] { numbers("x;y\n1,234;a\n"); }, {"t.csv:2:", "'1,234'", "data.decimal"}));
  BOOST_TEST(refuses([&] { numbers("x;y\n1.234;a\n950;b\n"); }, {"'x'", "data.decimal"}));
  BOOST_TEST(refuses([&] { numbers("x;y\n1.5;a\n2.5;a\n3,5;b\n"); }, {"t.csv:4:", "'3,5'", "data.decimal"}));
  format.decimal = Decimal::comma;
  BOOST_TEST(near(numbers("x;y\n1,234;a\n"), {1.234}));
}

BOOST_FIXTURE_TEST_CASE(a_late_cell_can_show_that_earlier_points_marked_thousands, Saved) {
  std::string text = "x\ty\n";
  for (int i = 0; i < 1500; ++i) text += fmt::format("1.{:03}\ta\n", i % 1000);
  BOOST_TEST(numbers(text + "1.234,5\ta\n").at(7) == 1007);
}

BOOST_FIXTURE_TEST_CASE(sentinels_match_however_the_number_is_written, Saved) {
  format.missing = {"-200", "unknown"};
  BOOST_TEST(near(numbers("x;y\n-200,0;a\n1,5;a\nunknown;a\nTRUE;a\n"), {not_a_number, 1.5, not_a_number, 1}));
}

BOOST_FIXTURE_TEST_CASE(rows_rank_by_time_and_not_by_spelling, Saved) {
  const auto ranks = [&](const std::string& cells) {
    const Table read = table("x\n" + cells);
    return time_ranks({&read, 1}, "x");
  };
  using Ranks = std::vector<std::uint32_t>;
  BOOST_CHECK((ranks("10\n9\n10\n100\n") == Ranks{1, 0, 1, 3}));
  BOOST_CHECK((ranks("2024-01-01T00:30Z\n2024-01-01T01:00+02:00\n") == Ranks{1, 0}));
  BOOST_CHECK((ranks("01/02/2024\n02/01/2024\n13/01/2024\n") == Ranks{2, 0, 1}));
  BOOST_TEST(refuses([&] { ranks("2024-01-01\nsoon\n"); }, {"t.csv:3:", "'x'"}));
}

BOOST_FIXTURE_TEST_CASE(too_many_columns_or_too_long_a_cell_is_refused, Saved) {
  BOOST_TEST(refuses([&] { table("x" + std::string(most_file_columns, ',') + "\n"); }, {"limit of 200000 columns"}));
  BOOST_TEST(refuses([&] { table("x,y\n1,2\n1," + std::string(longest_cell_bytes + 1, 'f')); }, {"t.csv:3:", "16 MB"}));
}

BOOST_FIXTURE_TEST_CASE(a_doubtful_number_means_the_same_however_late_it_comes, Saved) {
  const auto counts = [](char separator, std::string_view last) {
    std::string text = fmt::format("n{}x\n", separator);
    for (int row = 0; row < 1500; ++row)
      text += fmt::format("1{}{}\n", separator, row / 15 + (row > 1400 ? 100 : 0) - 1);
    return fmt::format("{}1{}{}\n", text, separator, last);
  };
  for (const char separator : {';', '\t'}) {
    BOOST_TEST(refuses([&] { table(counts(separator, "1.234")); }, {"'x'", "data.decimal"}));
    BOOST_TEST(numbers(counts(separator, "1.25")).back() == 1.25);
    BOOST_TEST(numbers(counts(separator, "1.234,5")).back() == 1234.5);
  }
  BOOST_TEST(numbers(counts(',', "\"1,234\"")).back() == 1234);
  BOOST_TEST(numbers(counts(',', "1.234")).back() == 1.234);
}

BOOST_FIXTURE_TEST_CASE(a_listed_missing_value_does_not_hide_a_doubtful_number, Saved) {
  format.missing = {"unbekannt"};
  BOOST_TEST(refuses([&] { table("n;x\n1;850\n2;unbekannt\n3;1.234\n"); }, {"data.decimal"}));
}

BOOST_FIXTURE_TEST_CASE(decimal_commas_between_spaces_do_not_part_cells, Saved) {
  BOOST_TEST(near(numbers("1,21 2,30 0,52\n1,5 2,75 0,1\n", "column_2"), {2.3, 2.75}));
}

BOOST_FIXTURE_TEST_CASE(what_may_not_be_what_it_seems_gets_a_warning, Saved) {
  const auto tells = [&](const char* text, std::initializer_list<std::string_view> parts, const char* wanted = "x") {
    numbers(text, wanted);
    return mentions(told(), parts);
  };
  const char* const dittos = "v,x\na,1\n\",2\nb,3\n\",4\n";
  BOOST_TEST(tells(dittos, {"line 3 opens a quote", "data.quotes"}));
  BOOST_TEST(tells("0,1\n4,5\n6,8\n", {"line 1 counts up from 0", "data.skip_lines"}, "column_2"));
  table("v,x\n\"two\nlines\",1\n");
  BOOST_TEST(told() == "");
  format.quotes = false;
  BOOST_TEST(near(numbers(dittos), {1, 2, 3, 4}));
  format = {};
  BOOST_TEST(tells("v,x\na,\"1,234.50\"\nb,-\n", {"'x' has dashes"}));
}

BOOST_FIXTURE_TEST_CASE(a_lone_column_may_have_its_name_among_its_words, Saved) {
  BOOST_TEST(table("city\nNew York\nKansas City\nSan Diego\n", "city").rows() == 3U);
}

BOOST_FIXTURE_TEST_CASE(a_hash_before_the_header_is_a_column_only_if_rows_have_a_cell_for_it, Saved) {
  BOOST_TEST(near(numbers("# x z\n1 5\n2 7\n", "z"), {5, 7}));
  BOOST_TEST(near(numbers("# x z\n1 5 6\n2 7 8\n", "z"), {6, 8}));
}

BOOST_FIXTURE_TEST_CASE(a_short_header_without_quotes_is_not_passed_over, Saved) {
  table("x\tz\n1\t5\t6\n2\t7\t8\n");
  BOOST_TEST(mentions(told(), {"one cell short"}));
  BOOST_TEST(refuses([&] { table("x\tz\n1.5\t5\t6\n2.5\t7\t8\n"); }, {"t.csv:2:", "3 cells"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
