// Single cells: numbers, dates and words.

#include <boost/test/unit_test.hpp>

#include "adanet/data/cells/dates.h"
#include "adanet/data/cells/level_index.h"
#include "adanet/data/cells/numbers.h"
#include "adanet/text/unicode.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

using Known = std::initializer_list<std::pair<const char*, double>>;

BOOST_AUTO_TEST_SUITE(cells)

BOOST_AUTO_TEST_CASE(numbers_may_have_separators_signs_and_brackets) {
  for (const auto& [cell, value] : Known{{"1,234,567.5", 1234567.5},
                                         {"8.9%", 8.9},
                                         {"-$1,200", -1200},
                                         {"$ -3", -3},
                                         {"(£40.50)", -40.5},
                                         {"12,34,567", 1234567},
                                         {"$(1,490.72)", -1490.72},
                                         {"$   12.50", 12.5},
                                         {"1,490.72-", -1490.72},
                                         {"1'234.5", 1234.5},
                                         {"−2", -2}}) {
    BOOST_TEST(parse_formatted(cell, Decimal::point).value_or(0) == value, cell);
  }
  for (const auto& [cell, value] :
       Known{{"1.234,5", 1234.5}, {"1 234,5 €", 1234.5}, {"1\u00A0234", 1234}, {"2,5E-3", 0.0025}, {"8,9 %", 8.9}}) {
    BOOST_TEST(parse_formatted(cell, Decimal::comma).value_or(0) == value, cell);
  }
}

BOOST_AUTO_TEST_CASE(a_dash_beside_a_currency_is_the_accounting_zero) {
  for (const char* cell : {"$-", "$   -", "-   €"})
    BOOST_TEST(parse_formatted(cell, Decimal::point).value_or(1) == 0, cell);
}

BOOST_AUTO_TEST_CASE(anything_else_is_no_number) {
  for (const char* cell :
       {"1,2,3", "12 34", "1.2.3", "$", "%", "e5", "1e", "--5", "(-5)", "12 kg", "-5-", "1,234 567,8,"}) {
    BOOST_TEST(!looks_like_number(cell), cell);
  }
  BOOST_TEST(!parse_formatted("0,123", Decimal::point).has_value());
}

BOOST_AUTO_TEST_CASE(dates_times_and_zones_give_unix_time) {
  for (const auto& [cell, seconds] : Known{{"1970-01-01", 0},
                                           {"1969-12-31", -86400},
                                           {"2000/2/29", 951782400},
                                           {"29.02.2000", 951782400},
                                           {"29-Feb-00", 951782400},
                                           {"Tuesday, February 29th, 2000", 951782400},
                                           {"2000-03", 951868800},
                                           {"03/2000", 951868800},
                                           {"20000229", 951782400},
                                           {"20090213T233130Z", 1234567890},
                                           {"13FEB2009:23:31:30", 1234567890},
                                           {"13FEB09:23:31:30", 1234567890},
                                           {"14/Feb/2009:00:31:30 +0100", 1234567890},
                                           {"13/02/2009 11:31 PM", 1234567860},
                                           {"Fri Feb 13 23:31:30 2009", 1234567890},
                                           {"Fri Feb 13 11:31:30 PM UTC 2009", 1234567890},
                                           {"Fri Feb 13 23:31:30 +0000 2009", 1234567890},
                                           {"Sat Feb 14 00:31:30 2009 +0100", 1234567890},
                                           {"Thu Jan  1 00:00:05 1970", 5},
                                           {"13 Feb 2009 12:00 am", 1234483200},
                                           {"2009-02-13T23:31:30.5Z", 1234567890.5},
                                           {"2009-02-14T01:31:30+02:00", 1234567890},
                                           {"2009-02-13T18:01:30-0530", 1234567890},
                                           {"2009-02-14 01:31:30+02", 1234567890}}) {
    BOOST_TEST(parse_date(cell).day_first.value_or(-1) == seconds, cell);
  }
  BOOST_TEST(parse_date("1/2/1970").day_first.value_or(0) == 31 * 86400);
  BOOST_TEST(parse_date("1/2/1970").month_first.value_or(0) == 86400);
  BOOST_TEST(parse_clock("18.30.00").value_or(0) == 66600);
}

BOOST_AUTO_TEST_CASE(anything_else_is_no_date) {
  for (const char* cell :
       {"", "2024", "2023-02-29", "2024-13-01", "13/13/2024", "1.2.10", "May", "2024-03-31T", "2024-03-31 14",
        "2024-03-31 25:00", "2024-03-31 10:00+02:", "2024-03-31x", "555-12-1234", "Mar 23", "23-Mar", "Mar 31 14:05:09",
        "31 Mar 14:05:09", "Mar 31 14:05:09 20245", "Mar 31 2024 14:05 2024"}) {
    BOOST_TEST(!parse_date(cell).is_date(), cell);
  }
}

BOOST_AUTO_TEST_CASE(a_date_has_its_calendar_parts) {
  const double sunday_evening = 19813.75;  // 31 March 2024
  BOOST_TEST(date_part(sunday_evening, Part::month) == 3);
  BOOST_TEST(date_part(sunday_evening, Part::day) == 31);
  BOOST_TEST(date_part(sunday_evening, Part::weekday) == 6);
  BOOST_TEST(date_part(sunday_evening, Part::hour) == 18);
  BOOST_TEST(date_part(-0.25, Part::day) == 31);
}

BOOST_AUTO_TEST_CASE(words_are_lower_case_runs_of_letters_in_any_script) {
  BOOST_CHECK((split_words("WIN £100, Café—ÉTÉ 2 中文") ==
               std::vector<std::string>{"win", "£", "000", "café", "été", "2", "中", "文"}));
}

BOOST_AUTO_TEST_CASE(a_level_is_found_in_another_spelling_unless_two_could_be_meant) {
  const LevelIndex levels({"New York", "1.5", "TRUE", "ab", "AB", "caf\u00E9"});
  for (const auto& [cell, position] :
       Known{{"new  york", 0}, {"1,50", 1}, {"True", 2}, {"1", 2}, {"AB", 4}, {"cafe\u0301", 5}}) {
    BOOST_TEST(static_cast<double>(levels.find(cell).value_or(9)) == position, cell);
  }
  BOOST_TEST(!levels.find("Ab").has_value());
  BOOST_TEST(!LevelIndex({"1.1", "1.10"}).find("1.100").has_value());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
