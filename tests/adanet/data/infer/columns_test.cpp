// What columns of dates, text and identifiers become, in training and afterwards.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include "adanet/base/error.h"
#include "adanet/data/checks/leaks.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/infer/infer.h"
#include "adanet/data/infer/vocabulary.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

std::string rows_of(int count, const std::function<std::string(int)>& row) {
  std::string text;
  for (int i = 0; i < count; ++i) text += row(i) + '\n';
  return text;
}

struct Fitted : Scratch {
  Notices notices;
  Schema schema;

  /// Every column but `y` is a feature.
  Table fit(const std::string& text) {
    notices.clear();
    Table table = read_table(write("t.csv", text), {.others = Reading::either, .format = {.header = true}});
    schema = {};
    for (const Column& column : table.columns) {
      if (column.name == "y") {
        schema.targets.push_back(infer_target(table, {"y"}, notices));
      } else {
        std::ranges::copy(infer_features(table, column, {}, notices), back_inserter(schema.features));
      }
    }
    return table;
  }

  /// With each feature's offset put back.
  std::vector<double> encode(const std::string& text, const FileFormat& format = {}) const {
    Encoder encoder(schema);
    std::vector<double> values =
        doubles(encoder.features(read_table(write("new.csv", text), encoder.features_plan(format))).flat());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += schema.features[i % schema.features.size()].offset;
    return values;
  }

  std::string warned_of(const std::string& text) const {
    Notices later;
    read_dataset(FileSource(write("new.csv", text)), schema, later);
    return fmt::format("{}", fmt::join(later, "\n"));
  }

  std::string told() const { return fmt::format("{}", fmt::join(notices, "\n")); }
};

BOOST_AUTO_TEST_SUITE(columns)

BOOST_FIXTURE_TEST_CASE(a_date_gives_the_parts_that_vary_and_a_later_file_may_write_it_otherwise, Fitted) {
  fit("when\n01/02/2024\n31/03/2024\nNA\n");
  const std::vector<double> first_of_february{19754, 2, 1, 3};
  BOOST_TEST(near(encode("when\n01/02/2024\n"), first_of_february));
  BOOST_TEST(near(encode("when\n2024-02-01\n"), first_of_february));
  BOOST_TEST(near(encode("when\n2/1/24\n", {.date_order = DateOrder::month_first}), first_of_february));
  BOOST_TEST(encode("when\n03/31/2024\n").at(0) == 19813);
  BOOST_TEST(refuses([&] { encode("when\n02/01/2024\n03/31/2024\n"); }, {"new.csv:2:", "data.date_order"}));
  BOOST_TEST(refuses([&] { encode("when\n2024-02-01\nsoon\n"); }, {"new.csv:3:", "'when'", "'soon'"}));
}

BOOST_FIXTURE_TEST_CASE(an_order_of_day_and_month_that_nothing_settles_is_refused, Fitted) {
  BOOST_TEST(refuses([&] { fit("when\n01/02/2024\n03/04/2024\n"); }, {"t.csv:2:", "data.date_order"}));
  BOOST_TEST(refuses([&] { fit("when\n13/02/2024\n14/02/2024\n02/15/2024\n"); }, {"t.csv:4:", "day first"}));
  fit("when,until\n01/02/2024,01/20/2024\n03/04/2024,03/05/2024\n");
  BOOST_CHECK(schema.features.at(0).dates.order == DateOrder::month_first);
  fit("when\n2024-01-02\n2024-03-04\n");
  BOOST_TEST(refuses([&] { encode("when\n01/02/2024\n"); }, {"data.date_order"}));
}

BOOST_FIXTURE_TEST_CASE(dates_with_dots_have_the_day_first_unless_their_own_column_says_otherwise, Fitted) {
  const std::string doubtful = "when\n01.02.2024\n";
  fit("when\n01/02/2024\n03/31/2024\n");
  BOOST_TEST(encode(doubtful).at(0) == 19754);
  BOOST_TEST(encode(doubtful, {.date_order = DateOrder::month_first}).at(0) == 19724);
  BOOST_TEST(refuses([&] { encode(doubtful + "03.31.2024\n"); }, {"new.csv:2:", "data.date_order"}));
  fit(doubtful + "03.31.2024\n");
  BOOST_TEST(encode(doubtful).at(0) == 19724);
  fit(doubtful + "31.03.2024\n");
  BOOST_TEST(refuses([&] { encode("when\n01/02/2024\n"); }, {"data.date_order"}));
}

BOOST_FIXTURE_TEST_CASE(short_years_keep_their_order_and_lie_near_2000, Fitted) {
  const auto reads_as = [&](const std::string& brief, const std::string& whole) {
    return encode("when\n15-Jun-" + brief) == encode("when\n15-Jun-" + whole);
  };
  fit("when\n15-Jun-55\n15-Jun-68\n15-Jun-69\n15-Jun-94\n15-Jun-03\n");
  BOOST_TEST(told() == "");
  BOOST_TEST((reads_as("55", "1955") && reads_as("50", "1950") && reads_as("03", "2003") && reads_as("20", "2020")));
  fit("when\n15-Jun-50\n15-Jun-66\n");
  BOOST_TEST((reads_as("66", "1966") && reads_as("70", "1970")));
  fit("when\n15-Jun-21\n15-Jun-35\n15-Jun-55\n");
  BOOST_TEST((reads_as("21", "2021") && reads_as("70", "2070")));
  BOOST_TEST(mentions(told(), {"'15-Jun-55'", "2055"}));
  fit("due\n15-Jun-2055\n15-Jun-30\n2049-12-31T23:59:59-05:00\n");
  BOOST_TEST(told() == "");
}

BOOST_FIXTURE_TEST_CASE(time_zones_in_only_one_of_two_files_get_a_warning_unless_they_are_utc, Fitted) {
  const auto file = [](const char* zone) {
    return fmt::format("when,y\n2024-01-05 09:00{0},a\n2024-02-07 17:30{0},b\nNA,a\n", zone);
  };
  fit(file("+02:00"));
  BOOST_TEST(mentions(warned_of(file("")), {"'when'", "none here"}));
  BOOST_TEST(warned_of(file("Z")) + warned_of(file("-05")) + warned_of("when,y\nNA,a\n") == "");
  fit(file(""));
  BOOST_TEST(mentions(warned_of(file("+02:00")), {"'when'", "moved to UTC"}));
  BOOST_TEST(warned_of(file("")) + warned_of(file("+00:00")) == "");
  fit(file(" UTC"));
  BOOST_TEST(warned_of(file("")) + warned_of(file("+02:00")) == "");
}

BOOST_FIXTURE_TEST_CASE(a_model_reads_the_numbers_of_its_own_training_file, Fitted) {
  const std::string thousands = "amount;rate\n1,234;0.5\n950;0.7\n";
  fit(thousands);
  BOOST_TEST(near(encode(thousands), {1234, 0.5, 950, 0.7}));

  fit("x\ty\n1\t12.500\n2\t1.250,5\n3\t7\n");
  const Dataset later = read_dataset(FileSource(write("new.csv", "x\ty\n1\t12.500\n")), schema, notices);
  BOOST_TEST(later.labels(0, 0) + schema.targets.at(0).offset == 12500);
}

BOOST_FIXTURE_TEST_CASE(other_rows_cannot_overturn_the_training_files_decimal_comma, Fitted) {
  fit("n;m\n1,5;1\n2,5;2\n");
  BOOST_TEST(near(encode("n;m\n1,234;1\n"), {1.234, 1}));
  BOOST_TEST(near(encode("n,m\n2.5,1\n"), {2.5, 1}));
  for (const char* text : {"n;m\n1,234;1\n2.5;1\n", "n,m\n1.234,1\n"}) {
    BOOST_TEST(refuses([&] { encode(text); }, {"'n'", "data.decimal"}));
  }
  std::array<float, 1> feature{};
  BOOST_TEST(refuses([&] { CellEncoder(schema, 0).encode("1.234", feature); }, {"'n'", "thousands"}));
}

BOOST_FIXTURE_TEST_CASE(other_rows_cannot_change_what_a_doubtful_number_is_worth, Fitted) {
  for (const char* training : {"n;m\n1.5;1\n2.5;2\n", "n;m\n1,5;1\n2,5;2\n"}) {
    fit(training);
    for (const char* cell : {"1,234", "1.234"}) {
      for (const char separator : {',', ';', '\t'}) {
        std::set<double> values;
        for (const auto& [n, m] :
             {std::pair("2", "1"), {"950", "1"}, {"0.5", "1"}, {"0,5", "1"}, {"2", "0.5"}, {"2", "0,5"}}) {
          try {
            values.insert(encode(fmt::format("n{0}m\n\"{1}\"{0}1\n\"{2}\"{0}\"{3}\"\n", separator, cell, n, m)).at(0));
          } catch (const InputError& error) {
            BOOST_TEST(mentions(error.what(), {"'n'", "data.decimal"}));
          }
        }
        BOOST_TEST(values.size() == 1U, training << " then " << cell << separator);
      }
    }
  }
}

BOOST_FIXTURE_TEST_CASE(a_model_of_decimal_points_reads_doubtful_commas_by_the_separator_or_the_key, Fitted) {
  fit("n,m\n1.5,1\n2.5,2\n");
  BOOST_TEST(near(encode("n,m\n\"1,234\",1\n"), {1234, 1}));
  BOOST_TEST(near(encode("n;m\n1,234;0,5\n"), {1.234, 0.5}));
  const std::string contrary = "n,m\n\"1,234\",\"0,5\"\n";
  BOOST_TEST(refuses([&] { encode(contrary); }, {"new.csv:2:", "'1,234'", "data.decimal"}));
  BOOST_TEST(near(encode(contrary, {.decimal = Decimal::comma}), {1.234, 0.5}));

  Encoder encoder(schema);
  ReadingPlan keeping_text = encoder.features_plan();
  keeping_text.columns["n"] = Reading::text;
  BOOST_TEST(refuses([&] { encoder.features(read_table(write("new.csv", contrary), keeping_text)); }, {"'1,234'"}));
}

BOOST_FIXTURE_TEST_CASE(dates_that_start_with_a_year_of_two_digits_are_refused, Fitted) {
  const auto day = [](int i) { return 1 + i % 28; };
  const auto month = [](int i) { return 1 + i / 28; };
  const std::string year_first = rows_of(56, [&](int i) { return fmt::format("24-{:02}-{:02}", month(i), day(i)); });
  BOOST_TEST(refuses([&] { fit("when\n" + year_first); }, {"t.csv:2:", "'24-01-01'", "four digits"}));
  fit("when\n" + rows_of(56, [&](int i) { return fmt::format("{:02}-{:02}-24", day(i), month(i)); }));
  BOOST_TEST(encode("when\n01-02-24\n").at(0) == 19754);
}

BOOST_FIXTURE_TEST_CASE(a_first_column_that_is_really_named_column_1_is_kept, Fitted) {
  fit("column_1,column_2\n30,1\n45,2\n30,3\n");
  BOOST_TEST(schema.features.size() == 2U);
}

BOOST_FIXTURE_TEST_CASE(a_file_that_lacks_a_column_is_not_pointed_to_an_unrelated_one, Fitted) {
  fit("x1,x2,y\n1,2,a\n3,5,b\n");
  const auto read = [&](const char* text) { return read_dataset(FileSource(write("new.csv", text)), schema, notices); };
  BOOST_TEST(refuses([&] { read("x1,y\n1,a\n"); }, {"no column 'x2'; add it"}));
  schema.weight_column = "w";
  BOOST_TEST(refuses([&] { read("x1,x2,y,z\n1,2,a,3\n"); }, {"no column 'w'; the model was trained with row weights"}));
}

BOOST_FIXTURE_TEST_CASE(a_time_of_day_is_its_seconds, Fitted) {
  fit("at\n18.00.00\n01.00.00\n");
  BOOST_TEST(near(encode("at\n1:30 AM\n"), {5400}));
  fit("at\n08.15.00\n12.30.00\n");
  BOOST_CHECK(schema.features.at(0).part == Part::clock);
}

BOOST_FIXTURE_TEST_CASE(free_text_gives_its_length_its_common_words_and_its_terms_with_words_first, Fitted) {
  fit("note\n" + rows_of(30, [](int i) { return fmt::format("so {} x{}", i % 3 == 0 ? "Bad" : "fine", i); }));
  BOOST_TEST(schema.features.at(1).word == "fine");
  const std::vector<std::string> terms{" fin", "ine ", " so fine ", " so bad ", " bad ", " fine "};
  BOOST_TEST(schema.features.at(3).levels == terms, boost::test_tools::per_element());
  BOOST_TEST(near(encode("note\n\"BAD, so bad\"\n\"\"\nFind mine\nso fine so bad\n"),
                  {3, 0, 1, 5, 4, 0, 0, /**/ 0, 0, 0, 0, 0, 0, 0, /**/ 2, 0, 0, 2, 1, 0, 0, /**/ 4, 1, 1, 6, 5, 4, 3}));
}

BOOST_FIXTURE_TEST_CASE(one_cell_encodes_as_it_does_in_a_table, Fitted) {
  fit("n;when;note\n" +
      rows_of(30, [](int i) { return fmt::format("{0},5;{1}/03/2024;a {2} b{0}", i, i + 1, i % 2); }));
  const std::array<const char*, 3> cells{"2,25", "01/02/2024", "1 and 1"};
  Encoder encoder(schema);
  const Matrix expected = encoder.features(
      read_table(write("new.csv", fmt::format("n;when;note\n{}\n", fmt::join(cells, ";"))), encoder.features_plan()));
  std::vector<float> values;
  const std::vector<CellEncoder> encoders = cell_encoders(schema);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    values.resize(values.size() + encoders.at(i).width());
    encoders[i].encode(cells.at(i), std::span(values).last(encoders[i].width()));
  }
  BOOST_TEST(near(values, doubles(expected.flat())));
}

BOOST_FIXTURE_TEST_CASE(identifiers_are_left_out_and_other_whole_numbers_are_kept, Fitted) {
  fit(",row,CustomerId,code,year,price\n" + rows_of(30, [](int i) {
        return fmt::format("{},{},{},k-{},{},{}", i * 7 % 11, i + 1, i * 17 % 31, i, 1990 + i, i * 17 % 31);
      }));
  BOOST_REQUIRE(schema.features.size() == 2);
  BOOST_TEST(schema.features[0].name == "year");
  BOOST_TEST(mentions(told(), {"'column_1'", "'row'", "'CustomerId'", "'code'", "data.types"}));
}

BOOST_FIXTURE_TEST_CASE(an_id_that_recurs_is_a_category_or_is_left_out_and_is_never_an_amount, Fitted) {
  fit("customer_id,StoreId,visits\n" +
      rows_of(60, [](int i) { return fmt::format("{},{},{}", 500 + i / 2, i % 3 == 0 ? 7 : 30, 500 + i / 2); }));
  BOOST_TEST(mentions(told(), {"'customer_id' is left out"}));
  BOOST_TEST(near(encode("StoreId,visits\n30,501\n7.0,502\n8,503\n"), {1, 501, 2, 502, 0, 503}));
}

BOOST_FIXTURE_TEST_CASE(a_column_that_was_nearly_numbers_says_why_it_is_not, Fitted) {
  fit("a\n" + rows_of(90, [](int i) { return i % 5 == 0 ? "10-20" : std::to_string(i % 40); }));
  BOOST_TEST(mentions(told(), {"'a' is not read as numbers", "'10-20'", "18 rows", "data.types"}));
}

BOOST_FIXTURE_TEST_CASE(a_month_with_one_short_number_says_why_it_is_no_date, Fitted) {
  fit("period,day,month\n" + rows_of(40, [](int i) {
        return fmt::format("{0}-{1},{2}-{0},{0}", i % 2 == 0 ? "Mar" : "Apr", 21 + i % 3, 1 + i % 5);
      }));
  BOOST_TEST(mentions(told(), {"'period' is not read as dates", "'Mar-21'", "'day'", "'1-Mar'", "data.types"}));
  BOOST_TEST(!mentions(told(), {"'month'"}));
  BOOST_TEST(schema.features.size() == 3);
}

BOOST_FIXTURE_TEST_CASE(months_with_short_years_and_times_with_a_zones_name_are_dates, Fitted) {
  for (const char* months : {"Dec-99\nJan-00\n", "Nov-23\nDec-23\nJan-24\n"}) {
    fit(std::string("when\n") + months);
    BOOST_TEST(encode("when\nFeb-24\n").at(0) == 19754);
  }
  fit("when\n2024-02-01 18:00 EST\n2024-07-01 09:00 EDT\n");
  BOOST_TEST(encode("when\n2024-02-01 12:00 EST\n").at(0) == 19754.5);
  fit("dt\n" + rows_of(28, [](int i) { return std::to_string(20240201 + i); }));
  BOOST_TEST(encode("dt\n20240229\n").at(0) == 20240229);
}

BOOST_FIXTURE_TEST_CASE(one_cells_word_is_no_unit_and_one_cells_number_no_offset, Fitted) {
  fit("x,phone\n" + rows_of(51, [](int i) {
        return fmt::format("{}{},{}.5", i * 7 % 51, i == 9 ? " Zebediah" : "", 4155580695 + 1234 * (i * 5 % 51));
      }));
  BOOST_TEST(schema.features.at(0).notation.unit == "");
  BOOST_TEST(schema.features.at(1).offset == 4155610000);
}

BOOST_FIXTURE_TEST_CASE(text_that_is_mostly_digits_gets_a_warning, Fitted) {
  fit("at,address\n" + rows_of(50, [](int i) { return fmt::format("2023 W12 10:{0:02},{0} Main Street", i); }));
  BOOST_TEST(mentions(told(), {"'at' is read as words", "'2023 W12 10:00'"}));
  BOOST_TEST(!mentions(told(), {"'address' is read as words"}));
}

BOOST_FIXTURE_TEST_CASE(ranks_and_addresses_are_not_numbers_with_units, Fitted) {
  fit("rank,address\n" +
      rows_of(90, [](int i) { return fmt::format("{}th,{} {} Rd", 4 + i % 7, i, i % 2 == 0 ? "Elm" : "Oak"); }));
  BOOST_TEST(told() == "");
}

BOOST_FIXTURE_TEST_CASE(a_point_between_tabs_is_trusted_only_in_a_column_that_had_fractions, Fitted) {
  const std::string later = "n\tm\n5.123\t1\n150\t1\n";
  fit("n,m\n1.5,1\n200,2\n");
  BOOST_TEST(near(encode(later), {5.123, 1, 150, 1}));
  fit("n,m\n1500,1.5\n200,2\n");
  BOOST_TEST(refuses([&] { encode(later); }, {"'n'", "data.decimal"}));
}

BOOST_AUTO_TEST_CASE(columns_of_text_share_one_budget_of_features) {
  std::vector<Feature> features;
  for (const char* name : {"a", "b", "c", "d"}) {
    features.push_back({.name = name, .part = Part::word_count});
    features.insert(features.end(), 100, {.name = name, .part = Part::word});
    features.insert(features.end(), 300, {.name = name, .part = Part::term});
  }
  share_text_features(features, 50'000);
  BOOST_TEST(features.size() == 4 * 401U);
  share_text_features(features, 250'000);
  BOOST_TEST(features.size() == 4 * 101U);
}

BOOST_AUTO_TEST_CASE(outliers_do_not_move_the_offset) {
  BOOST_TEST(centring_offset(std::vector<double>{0, 1700000001, 1700000002, 1700000003, 1700000004}) == 1700000002);
  BOOST_TEST(centring_offset(std::vector<double>{0.1, 0.2, 0.3, 1e30, 0.4}) == 0);
}

BOOST_FIXTURE_TEST_CASE(a_column_that_gives_the_target_away_gets_a_warning_and_a_good_one_does_not, Fitted) {
  for (const bool classes : {false, true}) {
    Random random(1);
    const Table table =
        fit("sorted_ties,good,leak,y\n" + rows_of(400, [&](int i) {
              const double y = classes ? std::floor(i / 200.0) : i;
              return fmt::format("{},{},{},{}", i % 2, y + random.normal() * (classes ? 0.5 : 30), std::exp(y / 50), y);
            }));
    const Notices leaks = find_leaks(schema, Encoder(schema).labelled(table));
    BOOST_REQUIRE(leaks.size() == 1);
    BOOST_TEST(mentions(leaks[0], {"'leak'", "'y'", "data.ignore"}));
  }
}

BOOST_FIXTURE_TEST_CASE(a_file_with_no_header_may_lack_the_target_and_nothing_else, Fitted) {
  schema = {.features = {{"column_2"}, {"column_3"}}, .targets = {{"column_1"}}, .unnamed_columns = 4};
  BOOST_TEST(near(encode("9,1,2,0\n"), {1, 2}));
  BOOST_TEST(near(encode("1,2,0\n"), {1, 2}));
  BOOST_TEST(refuses([&] { encode("1,2\n"); }, {"2 columns", "3 or 4"}));
}

BOOST_FIXTURE_TEST_CASE(separators_at_the_ends_of_lines_shift_no_column_of_a_file_with_no_header, Fitted) {
  const ReadingPlan training{.others = Reading::either};
  BOOST_TEST(read_table(write("t.csv", "9,1,2,\n8,3,4,\n"), training).unnamed_columns == 3U);
  schema = {.features = {{"column_2"}, {"column_3"}}, .targets = {{"column_1"}}, .unnamed_columns = 3};
  for (const char* text : {"9,1,2\n", "9,1,2,\n", "1,2\n"}) BOOST_TEST(near(encode(text), {1, 2}));
  BOOST_TEST(refuses([&] { encode("1,2,\n"); }, {"may or may not hold the target", "column_3"}));
  schema = {.features = {{"column_1"}, {"column_2"}}, .targets = {{"column_3"}}, .unnamed_columns = 3};
  BOOST_TEST(near(encode("1,2,\n"), {1, 2}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
