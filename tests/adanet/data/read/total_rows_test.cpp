#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <random>

#include "adanet/data/read/file_source.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

/// Rows of shops, and what they come to.
struct Shops {
  std::string rows;
  int count = 0;
  int staff = 0;
  double sales = 0;

  Shops(int size, unsigned seed, const char* region = "North") : count(size) {
    std::mt19937 random(seed);
    for (int i = 0; i < size; ++i) {
      const int people = 3 + static_cast<int>(random() % 60);
      const double amount = static_cast<double>(random() % 90'000) / 100;
      rows += fmt::format("{},{},{:.2f}\n", region, people, amount);
      staff += people;
      sales += amount;
    }
  }

  Shops operator+(const Shops& other) const {
    Shops both = *this;
    both.count += other.count;
    both.staff += other.staff;
    both.sales += other.sales;
    return both;
  }
  std::string sums(std::string_view label) const { return fmt::format("{},{},{:.2f}\n", label, staff, sales); }
  std::string means(std::string_view label) const {
    return fmt::format("{},{:.1f},{:.2f}\n", label, static_cast<double>(staff) / count, sales / count);
  }
};

struct Sheets : Scratch {
  const Shops north{40, 1};
  const Shops south{25, 2, "South"};
  Notices notices;

  Table sheet(const std::string& rows, Reading reading = Reading::either) {
    return FileSource(write("t.csv", "region,staff,sales\n" + rows)).read({{{"sales", reading}}, reading}, notices);
  }
  std::string skipped(const std::string& rows) {
    std::string lines;
    for (const std::size_t line : sheet(rows).skipped_lines)
      lines += fmt::format("{}{}", lines.empty() ? "" : " ", line);
    return lines;
  }
};

BOOST_AUTO_TEST_SUITE(total_rows)

BOOST_FIXTURE_TEST_CASE(sums_at_either_end_are_left_out_whatever_they_are_called, Sheets) {
  for (const char* label : {"Total", "GRAND TOTAL", "Sum", "Итого", "Jumlah", "", "The whole chain"}) {
    BOOST_TEST(skipped(north.rows + north.sums(label)) == "42", label);
    BOOST_TEST(skipped(north.sums(label) + north.rows) == "2", label);
  }
  BOOST_TEST(mentions(notices.at(0), {"line 42", "totals"}));
  BOOST_TEST(skipped(north.rows + fmt::format(",,{:.0f}\n\nSource: the ledger\n", north.sales)) == "42 43 44");
  BOOST_TEST(skipped(north.rows + north.sums("\"Total\nof all\"")) == "42 43");
}

BOOST_FIXTURE_TEST_CASE(means_and_other_statistics_are_left_out, Sheets) {
  for (const char* label : {"Average", "Moyenne", "Total", ""})
    BOOST_TEST(skipped(north.rows + north.means(label)) == "42", label);
  BOOST_TEST(skipped(north.rows + north.sums("Total") + north.means("Mean") + "Median,30,412\n") == "42 43 44");
}

BOOST_FIXTURE_TEST_CASE(subtotals_are_left_out_under_or_over_their_groups, Sheets) {
  const Shops lone(1, 3, "East");
  const std::string grand = (north + lone + south).sums("Grand Total");
  for (const char* label : {"Subtotal", "Region Total", ""}) {
    BOOST_TEST(skipped(north.rows + north.sums(label) + lone.rows + lone.sums(label) + south.rows + south.sums(label) +
                       grand) == "42 44 70 71",
               label);
    BOOST_TEST(skipped(north.sums(label) + north.rows + south.sums(label) + south.rows) == "2 43", label);
  }
  BOOST_TEST(skipped((north + south).sums("Total") + north.rows + north.sums("Subtotal") + south.rows +
                     south.sums("Subtotal")) == "2 43 69");
}

BOOST_FIXTURE_TEST_CASE(a_real_row_stays_whatever_it_is_called, Sheets) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    for (const char* name : {"Total", "Average", "Max", ""}) {
      const std::string row = Shops(1, 100 + seed, name).rows;
      BOOST_TEST(skipped(row + Shops(2, seed).rows + Shops(1, 200 + seed, name).rows + north.rows) == "", name << seed);
      BOOST_TEST(skipped(Shops(20, seed).rows + row) == "", name << seed);
    }
  }
  const Shops oil(1, 9, "Total");
  BOOST_TEST(skipped(north.rows + oil.rows + (north + oil).sums("Total")) == "43");
  BOOST_TEST(skipped(north.rows + "North,9000,1000000\n") == "");
}

BOOST_FIXTURE_TEST_CASE(totals_leave_no_trace_in_the_columns, Sheets) {
  const Table table = sheet(north.rows + north.sums("Total"));
  BOOST_CHECK(table.column("region").spellings == std::vector<std::string>{"North"});
  const Shops year(40, 1, "2020");
  for (const char* label : {"Total", "All"}) {
    BOOST_CHECK(sheet(year.rows + year.sums(label), Reading::numbers).column("region").numbers ==
                std::vector<double>(40, 2020));
  }
  BOOST_TEST(sheet(year.rows + "All,3,4\n").column("region").text(40) == "All");
}

BOOST_FIXTURE_TEST_CASE(a_reader_of_parts_keeps_totals_so_that_its_rows_line_up, Sheets) {
  const Shops year(40, 1, "2020");
  sheet(year.rows + year.sums("Total") + year.rows + year.sums("Total"));
  const Table all = stream_table(path("t.csv"), {.others = Reading::numbers, .keeps_empty_rows = true});
  BOOST_TEST(all.rows() == 82U);
  BOOST_TEST(all.column("staff").numbers[40] == year.staff);
}

BOOST_FIXTURE_TEST_CASE(a_closing_total_may_follow_subtotals_of_any_kind_or_a_filter, Sheets) {
  const Shops all = north + south;
  BOOST_TEST(skipped(north.sums("North Total") + north.rows + south.sums("South Total") + south.rows +
                     all.sums("Grand Total")) == "2 43 69");
  BOOST_TEST(skipped(north.rows + north.sums("NULL") + south.rows + south.sums("NULL") + all.sums("NULL")) ==
             "42 68 69");
  BOOST_TEST(skipped(north.rows + all.sums("Total")) == "42");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
