#include <boost/test/unit_test.hpp>

#include "adanet/data/iso_time.h"
#include "adanet/data/row_keys.h"
#include "adanet/data/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(iso_time)

BOOST_AUTO_TEST_CASE(dates_times_and_zones_give_unix_time) {
  const auto seconds = [](const char* text) { return parse_iso_time(text).value_or(-1); };
  BOOST_TEST(seconds("1970-01-01") == 0);
  BOOST_TEST(seconds("1969-12-31") == -86400);
  BOOST_TEST(seconds("2000-02-29") == 951782400);
  BOOST_TEST(seconds("2009-02-13 23:31") == 1234567860);
  BOOST_TEST(seconds("2009-02-13T23:31:30.5Z") == 1234567890.5);
  BOOST_TEST(seconds("2009-02-14T01:31:30+02:00") == 1234567890);
  BOOST_TEST(seconds("2009-02-13T18:01:30-0530") == 1234567890);
  BOOST_TEST(seconds("2009-02-14 01:31:30+02") == 1234567890);
}

BOOST_AUTO_TEST_CASE(anything_else_is_no_time) {
  for (const char* text :
       {"", "2024", "2023-02-29", "2024-13-01", "2024-3-1", "31/03/2024", "2024-03-31T", "2024-03-31 14",
        "2024-03-31 25:00", "2024-03-31 10:60", "2024-03-31 10:00+02:", "2024-03-31x"}) {
    BOOST_TEST(!parse_iso_time(text).has_value(), text);
  }
}

BOOST_FIXTURE_TEST_CASE(rows_rank_by_time_and_not_by_spelling, Scratch) {
  const auto ranks = [&](const std::string& cells) {
    const Table table = read_table(write("t.csv", "t\n" + cells), {.others = Reading::either});
    return time_ranks({&table, 1}, "t");
  };
  using Ranks = std::vector<std::uint32_t>;
  BOOST_CHECK((ranks("10\n9\n10\n100\n") == Ranks{1, 0, 1, 3}));
  BOOST_CHECK((ranks("2024-01-01T00:30Z\n2024-01-01T01:00+02:00\n") == Ranks{1, 0}));
  BOOST_TEST(refuses([&] { ranks("2024-01-01\nsoon\n"); }, {"t.csv:3:", "'t'"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
