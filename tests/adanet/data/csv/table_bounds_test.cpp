// Where a table starts and ends among what people write round it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include "adanet/data/limits.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

template <class Line>
std::string lines_of(int count, Line line) {
  std::string text;
  for (int i = 0; i < count; ++i) text += std::string(line(i)) + "\n";
  return text;
}

std::string parted(std::string text, char separator) {
  std::ranges::replace(text, ',', separator);
  return text;
}

const std::string gauge_header = "site,year,rain,level\n";

std::string gauge_rows(int count = 60) {
  return lines_of(count, [](int i) {
    return fmt::format("{},{},{},{}.5", i % 3 == 0 ? "Hill" : "Vale", 1950 + i % 70, i * 37 % 101, i * 13 % 47);
  });
}

struct Bounded : Scratch {
  Notices notices;

  Table whole(const std::string& text, const char* target = "level") {
    notices.clear();
    return FileSource(write("t.csv", text)).read({{{target, Reading::either}}, Reading::either}, notices);
  }

  /// Whether it gives the clean text's columns: to a search, by the lines that the search skipped, and to `predict`.
  boost::test_tools::predicate_result reads_as(const std::string& text, const std::string& clean,
                                               const char* target = "level") {
    const Table expected = whole(clean, target);
    const auto is_same = [](const Column& one, const Column& other) {
      return one.name == other.name && one.spellings == other.spellings && one.codes == other.codes &&
             one.numbers == other.numbers && one.writing.decimal == other.writing.decimal;
    };
    boost::test_tools::predicate_result result(false);
    try {
      const Table found = whole(text, target);
      const Table again = read_table(
          path("t.csv"),
          {.columns = {{target, Reading::either}}, .others = Reading::either, .skipped_lines = found.skipped_lines});
      ReadingPlan features{.keeps_empty_rows = true};
      for (const Column& column : expected.columns) {
        if (column.name != target) features.columns[column.name] = Reading::text;
      }
      const Table predicted = stream_table(path("t.csv"), features);
      result = expected.skipped_lines.empty() && std::ranges::equal(found.columns, expected.columns, is_same) &&
               std::ranges::equal(again.columns, expected.columns, is_same) && predicted.lines == found.lines;
      result.message() << found.rows() << " and " << predicted.rows() << " rows of " << expected.rows() << " in\n";
    } catch (const InputError& error) {
      result.message() << error.what() << " in\n";
    }
    result.message() << text.substr(0, 150) << "...\n" << text.substr(text.size() - 120);
    return result;
  }
};

BOOST_AUTO_TEST_SUITE(table_bounds)

BOOST_FIXTURE_TEST_CASE(a_table_is_found_under_any_preamble, Bounded) {
  const std::vector<std::string> preambles{
      lines_of(300, [](int i) { return i % 2 == 0 ? "# the level by year" : "# rain, level; and more"; }),
      lines_of(300, [](int i) { return i % 3 == 0 ? "Each year, the level is read" : "It is checked by hand"; }),
      lines_of(200, [](int i) { return i == 7 ? std::string("level,metres") : fmt::format("key{},value {}", i, i); }),
      lines_of(90, [](int i) { return fmt::format("Remark {},,,", i); }),
      lines_of(70, [](int i) { return i == 3 ? "\"Open quote" : "\"Quoted\" words, and others"; }),
      "Mean monthly river level\n",
      "level,m,above the datum,daily\nrain,mm,in a day,daily\n\n"};
  for (const char separator : {',', ';', '\t', ' '}) {
    const std::string table = parted(gauge_header + gauge_rows(), separator);
    for (const std::string& preamble : preambles) BOOST_TEST(reads_as(preamble + table, table));
  }
  BOOST_TEST(mentions(notices.at(0), {"lines 1 to 3", "above the table"}));
}

BOOST_FIXTURE_TEST_CASE(a_table_with_no_header_is_found_under_a_preamble, Bounded) {
  for (const char separator : {',', ' '}) {
    const std::string table = parted(gauge_rows(), separator);
    for (const char* line : {"# read by hand", "The gauge is read by hand, daily"}) {
      BOOST_TEST(reads_as(lines_of(120, [&](int) { return line; }) + table, table, "column_4"));
    }
  }
  BOOST_TEST(refuses([&] { whole("Hill,1949,3\n" + gauge_rows(), "column_3"); }, {"t.csv:2:", "4 cells"}));
}

BOOST_FIXTURE_TEST_CASE(units_types_and_questions_under_the_header_are_no_rows, Bounded) {
  const std::string clean = gauge_header + gauge_rows();
  for (const char* second :
       {",,mm,m\n", ",,,m\n", "-,yyyy,mm,mm\n", "string,int,int,float\n", "name,year,(mm),(m)\n,,Tot,Avg\n", ",,mm\n",
        "Where?,Which year?,\"How wet,\nin all?\",level\n\"{\"\"ImportId\"\":\"\"1\"\"}\",{b},{c},{d}\n",
        "5s,4n,mm,14n\n"}) {
    BOOST_TEST(reads_as(gauge_header + second + gauge_rows(), clean));
  }
  BOOST_TEST(reads_as(parted(gauge_header + "mm,m\n" + gauge_rows(), ' '), parted(clean, ' ')));
  const std::string part = gauge_header + ",,mm,m\n" + gauge_rows();
  BOOST_TEST(reads_as(part + part, clean + gauge_rows()));

  const auto answer = [](int i) { return fmt::format("{},{}", i % 2 == 0 ? "Yes" : "No", i % 3 == 0 ? "A" : "B"); };
  for (const int rows : {6, 100}) {
    BOOST_TEST(reads_as(
        "Do you drive to work?,level\nResponse,Response\n" + lines_of(rows, answer) + "Yes,A\n" + lines_of(9, answer),
        "Do you drive to work?,level\n" + lines_of(rows, answer) + "Yes,A\n" + lines_of(9, answer)));
  }
  BOOST_TEST(
      reads_as("Q1,level\nDo you drive?,Which grade?\n" + lines_of(80, answer), "Q1,level\n" + lines_of(80, answer)));
}

BOOST_FIXTURE_TEST_CASE(notes_under_a_table_are_no_rows, Bounded) {
  for (const int rows : {12, 6000}) {
    const std::string clean = gauge_header + gauge_rows(rows);
    for (const char* notes :
         {"Source: the river board\n", ",,,\nSource: the river board,,,\n", ",,,Figures are provisional\n",
          "\nConfidential\n", "* estimated,,,\n** revised, in 2020,,\n", "Read by hand, checked twice, and signed\n",
          "\nNotes\n\"Hill\" is the upper gauge\n1,Since the flood of that year,,\n", "\nRows,60\nBy,J. Smith\n",
          "\"Note: two\nlines\",,,\n", "© 2024 The Board\n", "Total,1234\n", "Source: the board, 2023,,\n",
          "Confidential data,,,\n"}) {
      BOOST_TEST(reads_as(clean + notes, clean));
    }
    BOOST_TEST(reads_as(parted(clean, ' ') + "Source: the river board\nSite closed in 2005\n", parted(clean, ' ')));
  }
  BOOST_TEST(mentions(notices.at(0), {"lines 6002 to 6003", "notes"}));
}

BOOST_FIXTURE_TEST_CASE(notes_may_be_longer_than_their_table, Bounded) {
  const std::string clean = gauge_header + gauge_rows(20);
  BOOST_TEST(
      reads_as(clean + lines_of(70, [](int i) { return fmt::format("Note {} says a thing or two", i); }), clean));
}

BOOST_FIXTURE_TEST_CASE(a_second_header_may_repeat_the_answers_of_tick_boxes, Bounded) {
  const std::string rows = lines_of(60, [](int i) {
    return fmt::format("{},{},{}", i % 2 == 0 ? "Car" : "", i % 3 == 0 ? "Bus" : "", i % 5 == 0 ? "Yes" : "No");
  });
  BOOST_TEST(reads_as("Which?,Else?,level\nCar,Bus,Response\n" + rows, "Which?,Else?,level\n" + rows));
}

BOOST_FIXTURE_TEST_CASE(comments_among_rows_are_skipped_but_cells_may_start_with_a_hash, Bounded) {
  const std::string rows = gauge_rows(1500);
  BOOST_TEST(reads_as(gauge_header + "# new gauge\n" + rows + "#moved,\"uphill\n" + rows, gauge_header + rows + rows));
  BOOST_TEST(whole(gauge_header + rows + "#7,1990,3,4.5\n#N/A,1990,3,4.5\n" + rows).rows() == 3002U);
  BOOST_TEST(
      whole("colour,level\n" + lines_of(30, [](int i) { return fmt::format("#ff00{:02},{}", i, i % 7); })).rows() ==
      30U);
}

BOOST_FIXTURE_TEST_CASE(a_real_row_at_either_end_stays_however_little_it_has, Bounded) {
  const std::string people =
      lines_of(50, [](int i) { return fmt::format("Ann{} Lee,{},{},{}", i, i % 9, i % 7, i % 2 == 0 ? "a" : "b"); });
  for (const std::string row : {"Bo Ek,,,\n", ",,,a\n", ",,,c\n", "Bo Ek,absent,absent,\n", "Bo Ek,,3,\n", ",4,,\n",
                                "Jan van der Berg,,,\n", "Bo Ek,<5,<2,c\n", "Bo Ek,NA,NA,NA\n"}) {
    BOOST_TEST(whole(fmt::format("name,x,y,level\n{}{}", row, people)).rows() == 51U, row);
    BOOST_TEST(whole(fmt::format("name,x,y,level\n{}{}", people, row)).rows() == 51U, row);
  }
  const std::string posts = lines_of(30, [](int i) { return fmt::format("this is post number {},{}", i, i % 2); });
  BOOST_TEST(whole("text,level\n" + posts + "Note: this one has no label,\n").rows() == 31U);
}

BOOST_FIXTURE_TEST_CASE(a_row_that_is_cut_short_is_no_note, Bounded) {
  for (const char* last : {"Hill,1990,3", "Hill", "Hi", "Hill,1990,3,\"4"}) {
    BOOST_TEST(refuses([&] { whole(gauge_header + gauge_rows() + last); }, {"t.csv:62:"}));
  }
  BOOST_TEST(refuses([&] { whole(gauge_header + "Hill,1990\n" + gauge_rows()); }, {"t.csv:2:"}));
}

BOOST_FIXTURE_TEST_CASE(numbers_and_dates_may_be_names, Bounded) {
  for (const char* header :
       {"site,2013,2014,2015,\n", "site,2025,2020,2015\n", "site,400,2015,0.5\n", "1,2,2015,x\n"}) {
    const Table read = whole(header + gauge_rows(), "2015");
    BOOST_TEST(read.rows() == 60U);
    BOOST_TEST(reads_as(std::string("Title\n") + header + gauge_rows(), header + gauge_rows(), "2015"));
  }
  BOOST_TEST(whole("site,1/22/20,1/23/20,1/24/20\n" + gauge_rows(), "1/24/20").rows() == 60U);
}

BOOST_FIXTURE_TEST_CASE(spaces_and_tabs_may_be_mixed_whichever_columns_are_wanted, Bounded) {
  const std::string text =
      "a b\tc\td\n" + lines_of(40, [](int i) { return fmt::format("{}  {}  {}\t\"x y\"", i, i % 3, i % 5); });
  for (const char* name : {"a", "b", "c", "d"}) BOOST_TEST(whole(text, name).columns.size() == 4U);
}

BOOST_FIXTURE_TEST_CASE(lines_that_are_given_are_not_looked_for_again, Bounded) {
  const auto file = write("t.csv", gauge_header + ",,mm,m\n" + gauge_rows() + "Source: us,,,\n");
  BOOST_CHECK((read_table(file, {.others = Reading::text}).skipped_lines == std::set<std::size_t>{2, 63}));
  BOOST_TEST(read_table(file, {.others = Reading::text, .skipped_lines = std::set<std::size_t>()}).rows() == 62U);
  const Table chosen = read_table(file, {.others = Reading::text, .skipped_lines = std::set<std::size_t>{3}});
  BOOST_TEST(chosen.rows() == 61U);
  BOOST_TEST(chosen.lines[1] == 4U);
}

BOOST_FIXTURE_TEST_CASE(a_name_has_the_limit_of_any_cell, Bounded) {
  BOOST_TEST(refuses([&] { whole(std::string(longest_cell_bytes + 1, 'c') + gauge_header + gauge_rows()); },
                     {"t.csv:1:", "16 MB"}));
}

BOOST_FIXTURE_TEST_CASE(reading_stops_at_its_deadline, Bounded) {
  BOOST_CHECK_THROW(read_table(write("t.csv", gauge_header + gauge_rows()), {.deadline = Deadline::in(-1)}), OutOfTime);
}

BOOST_FIXTURE_TEST_CASE(keys_scales_choices_and_numbered_notes_are_no_rows, Bounded) {
  const std::string table = gauge_header + gauge_rows();
  BOOST_TEST(reads_as("Measure,level,m,\nCreated,2023-01-01,,\n,,,\n" + table, table));
  for (const char* second : {",,(000s),($000)\n", ",1,2,Response\n"}) {
    BOOST_TEST(reads_as(gauge_header + second + gauge_rows(), table));
  }
  for (const char* notes :
       {"\n1,Revised.\n2,Estimated.\n", "End of report\n", "__________\n", "\nDay,Visits\nMon,4\n"}) {
    BOOST_TEST(reads_as(table + notes, table));
  }
  BOOST_TEST(whole(table + "Notes on a Hill: East,1999,4,\n").rows() == 61U);
}

BOOST_FIXTURE_TEST_CASE(rows_to_predict_may_be_new_in_every_cell, Bounded) {
  const auto count_rows = [&](const std::string& text, const char* column) {
    return stream_table(write("t.csv", text), {.columns = {{column, Reading::text}}, .keeps_empty_rows = true}).rows();
  };
  const std::string staff = lines_of(60, [](int i) { return i % 2 == 0 ? "DE,clerk" : "UK,driver"; });
  BOOST_TEST(count_rows("land,job\nFR,chief\n" + staff, "job") == 61U);
  BOOST_TEST(count_rows("text\ngood film\nnice plot\ntext me at 5\nsee you at 6\ncall me at 7\n", "text") == 5U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
