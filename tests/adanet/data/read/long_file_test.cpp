#include <fmt/format.h>

#include <fmt/ranges.h>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "adanet/base/random.h"
#include "adanet/machine/threads.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

/// A table of several megabytes, which is read in pieces on three threads.
struct LongFile : Scratch {
  static constexpr std::size_t rows = 70'000;
  static constexpr std::size_t late = 40'000;

  std::vector<std::string> notes{"plain"};
  std::string line_end = "\n";
  /// By row: what it has for `x`, and a line before it.
  std::map<std::size_t, std::string> odd_cells;
  std::map<std::size_t, std::string> odd_lines;
  ReadingPlan plan{.others = Reading::either};

  std::vector<double> numbers;
  std::vector<std::size_t> lines;
  Notices notices;

  std::string text() {
    Random random(1);
    numbers.clear();
    lines.clear();
    std::string all = "note,x,kind" + line_end;
    for (std::size_t row = 0, line = 2; row < rows; ++row) {
      if (odd_lines.contains(row)) {
        all += odd_lines[row] + line_end;
        ++line;
      }
      numbers.push_back(static_cast<double>(random.below(900'000)) / 1000);
      lines.push_back(line);
      const std::string& note = notes[row % notes.size()];
      line += 1 + std::ranges::count(note, '\n');
      all += fmt::format("{},{},{:->60}{}", note,
                         odd_cells.contains(row) ? odd_cells[row] : fmt::format("{:.3f}", numbers.back()),
                         fmt::format("k{}", row % 7), line_end);
    }
    return all;
  }

  Table read(const std::string& contents) {
    Table table;
    with_threads(3, [&] { table = FileSource(write("t.csv", contents)).read(plan, notices); });
    return table;
  }

  bool has_the_numbers(const Table& table) const { return table.numbers(table.column("x"), {}, "") == numbers; }
};

BOOST_AUTO_TEST_SUITE(long_files)

BOOST_FIXTURE_TEST_CASE(pieces_give_the_rows_and_lines_that_were_written, LongFile) {
  // Line breaks within quotes, and marks for inches that upset any count of quotes.
  notes = {"plain", "\"two\nlines, and \"\"more\"\"\"", "5\" nail", "\"a\n1,2,3\nb\"", ""};
  const std::vector<std::string> meanings{"plain", "two\nlines, and \"more\"", "5\" nail", "a\n1,2,3\nb", ""};
  for (const char* end : {"\n", "\r\n"}) {
    line_end = end;
    const Table table = read(text());
    BOOST_CHECK(table.lines == lines);
    BOOST_TEST(table.column("x").packed);
    BOOST_TEST(has_the_numbers(table));
    std::size_t wrong = 0;
    for (std::size_t row = 0; row < rows; ++row) wrong += table.column("note").text(row) == meanings[row % 5] ? 0 : 1;
    BOOST_TEST(wrong == 0U);
  }
}

BOOST_FIXTURE_TEST_CASE(a_late_cell_that_is_no_plain_number_is_read_as_an_early_one_would_be, LongFile) {
  odd_cells = {
      {late, "NA"}, {late + 1, "1e3"}, {late + 2, "\"1,234.5\""}, {late + 3, "0.12345678901234"}, {late + 4, " +7 "}};
  const Table table = read(text());
  const std::vector<double> x = table.numbers(table.column("x"), {}, "");
  BOOST_TEST(near(std::span(x).subspan(late, 5), {std::nan(""), 1000, 1234.5, 0.12345678901234, 7}, 0));
  BOOST_TEST(table.column("x").writing.has_thousands_commas);

  for (const char* cell : {"unknown", "007", "5%"}) {
    odd_cells = {{late, cell}};
    const Table with_text = read(text());
    BOOST_TEST_REQUIRE(with_text.column("x").is_spelt());
    BOOST_TEST(with_text.column("x").text(late) == cell);
    BOOST_TEST(with_text.column("x").text(0) == fmt::format("{:.3f}", numbers[0]));
  }
}

BOOST_FIXTURE_TEST_CASE(a_late_fault_is_told_with_its_line, LongFile) {
  const std::string line = fmt::format("t.csv:{}:", late + 2);
  odd_cells = {{late, "1,2"}, {late + 9000, "1,2,3"}};
  BOOST_TEST(refuses([&] { read(text()); }, {line, "this row has 4 cells"}));
  odd_cells = {{late, "oops"}, {late + 1, "worse"}};
  plan.columns["x"] = Reading::numbers;
  BOOST_TEST(refuses([&] { read(text()); }, {line, "'oops'"}));
  odd_cells = {{late, "\xE9"}};
  BOOST_TEST(refuses([&] { read(text()); }, {line, "not text in UTF-8"}));
}

BOOST_FIXTURE_TEST_CASE(lines_that_are_no_rows_are_found_in_any_piece, LongFile) {
  odd_lines = {{late, "# a remark"}, {late + 500, ""}, {late + 900, "note,x,kind"}};
  std::string all = text();
  all += fmt::format("Total,{:.3f},\n\nSource: a survey of some kind\n", std::reduce(numbers.begin(), numbers.end()));
  const Table table = read(all);
  BOOST_CHECK(table.lines == lines);
  BOOST_TEST(has_the_numbers(table));
  BOOST_TEST(mentions(fmt::to_string(fmt::join(notices, "\n")),
                      {"as comments", "as totals", "as notes", "1 repeat of the header"}));
}

BOOST_FIXTURE_TEST_CASE(a_sample_has_just_its_lines, LongFile) {
  notes = {"plain", "plain", "\"two\nlines\""};
  const std::string all = text();
  std::vector<std::size_t> wanted;
  for (std::size_t row = 4; row < rows; row += 11) wanted.push_back(lines[row]);
  plan.sample.listed = std::make_shared<const std::vector<std::size_t>>(wanted);
  const Table listed = read(all);
  BOOST_CHECK(listed.lines == wanted);
  BOOST_TEST(listed.numbers(listed.column("x"), {}, "").back() == numbers[4 + 11 * (wanted.size() - 1)]);

  plan.sample = {.share = 0.1};
  const Table drawn = read(all);
  BOOST_TEST(near(static_cast<double>(drawn.rows()), 0.1 * rows, 0.05));
  BOOST_TEST(drawn.rows() + drawn.unsampled_rows == rows);
  BOOST_TEST(std::ranges::includes(lines, drawn.lines));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
