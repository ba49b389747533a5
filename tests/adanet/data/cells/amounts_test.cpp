// Amounts with units, percentages, durations, words among numbers, and codes: in a cell, a column and a later file.

#include "adanet/data/cells/amounts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include "adanet/data/cells/codes.h"
#include "adanet/data/cells/notation.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/infer/infer.h"
#include "adanet/data/summary.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

using Texts = std::vector<std::string>;

Texts cells_made_by(int count, const std::function<std::string(int)>& cell) {
  Texts cells;
  for (int i = 0; i < count; ++i) cells.push_back(cell(i));
  return cells;
}

/// The numbers 1 to 60 in turn, written in each of the patterns in turn.
Texts written_as(const Texts& patterns) {
  return cells_made_by(240, [&](int i) { return fmt::format(fmt::runtime(patterns[i % patterns.size()]), 1 + i / 4); });
}

/// A schema for the one column `x`.
struct TrainedColumn : Scratch {
  Notices notices;
  Schema schema;
  /// What the training cells were read as.
  std::vector<double> values;

  std::string file_of(const Texts& cells, char separator = ',') const {
    std::string text = fmt::format("x{}other\n", separator);
    for (const std::string& cell : cells) text += fmt::format("\"{}\"{}a\n", cell, separator);
    return write("t.csv", text);
  }

  /// Returns the column's kind, or "none".
  std::string train(const Texts& cells, char separator = ',') {
    notices.clear();
    const Table table = read_table(file_of(cells, separator), {{{"x", Reading::either}}});
    schema = {.features = infer_features(table, table.columns[0], {}, notices)};
    if (schema.features.empty()) return "none";
    values = decoded(Encoder(schema).features(table));
    return column_kind(feature());
  }

  const Feature& feature() const { return schema.features.at(0); }
  std::string told() const { return fmt::format("{}", fmt::join(notices, "\n")); }

  std::vector<double> decoded(const Matrix& features) const {
    std::vector<double> numbers(features.rows());
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      numbers[row] = features(row, 0) * feature().magnitude + feature().offset;
    }
    return numbers;
  }

  /// A later file's values. Each cell must also give that value alone, as the C API reads it.
  std::vector<double> later(const Texts& cells) {
    notices.clear();
    Encoder encoder(schema);
    const Matrix features = encoder.features(FileSource(file_of(cells)).read(encoder.features_plan(), notices));
    Matrix alone(features.rows(), features.columns());
    for (std::size_t row = 0; row < cells.size(); ++row) CellEncoder(schema, 0).encode(cells[row], alone.row(row));
    BOOST_TEST(near(alone.flat(), doubles(features.flat()), 0));
    return decoded(features);
  }
};

BOOST_AUTO_TEST_SUITE(amounts)

BOOST_AUTO_TEST_CASE(a_cell_is_worth_what_its_writer_meant) {
  for (const auto& [cell, unit, value] :
       std::initializer_list<std::tuple<const char*, const char*, double>>{{"12.4 kg", "kg", 12.4},
                                                                           {"800g", "kg", 0.8},
                                                                           {"1893,- €", "€", 1893},
                                                                           {"38 km[1]", "km", 38},
                                                                           {"１４９．２ kg", "kg", 149.2},
                                                                           {"1,250 KGS", "kg", 1250},
                                                                           {"kg 3", "g", 3000},
                                                                           {"2 lb 8 oz", "lb", 2.5},
                                                                           {"5'11\"", "cm", 180.34},
                                                                           {"5 ft 6", "in", 66},
                                                                           {"-40 °F", "°C", -40},
                                                                           {"300 K", "°C", 26.85},
                                                                           {"5 mW", "W", 0.005},
                                                                           {"5 MW", "W", 5e6},
                                                                           {"1 GiB", "MiB", 1024},
                                                                           {"72 m2", "m²", 72},
                                                                           {"1 Room", "rooms", 1},
                                                                           {"6.1 L/100km", "L/100km", 6.1},
                                                                           {"CHF 1'490.72", "CHF", 1490.72},
                                                                           {"Fr. 12.-", "CHF", 12},
                                                                           {"-USD 5", "$", -5},
                                                                           {"(EUR 7.50)", "€", -7.5},
                                                                           {"$1.2M", "$", 1.2e6},
                                                                           {"£3m", "£", 3e6},
                                                                           {"45k EUR", "€", 45000},
                                                                           {"5k", "", 5000},
                                                                           {"<5", "", 5},
                                                                           {"10+ years", "months", 120},
                                                                           {"40:41", "s", 2441},
                                                                           {"3:45.2", "s", 225.2},
                                                                           {"26:03:04", "s", 93784},
                                                                           {"-0:30", "s", -30},
                                                                           {"1h 30m", "min", 90},
                                                                           {"1h30", "min", 90},
                                                                           {"2y 6m", "years", 2.5},
                                                                           {"1 hour, 5 minutes", "min", 65},
                                                                           {"3 days 04:05:06", "s", 273906},
                                                                           {"-1 days +23:00:00", "h", -1},
                                                                           {"1 day, 0:00:01", "s", 86401},
                                                                           {"PT1H", "s", 3600},
                                                                           {"P1DT30M", "h", 24.5},
                                                                           {"PT0.5S", "ms", 500}}) {
    const std::optional<Amount> amount = parse_amount(cell);
    BOOST_TEST_REQUIRE(amount.has_value(), cell);
    BOOST_TEST(near(value_in({.unit = unit}, *amount).value_or(not_a_number), value, 1e-9), cell);
  }
}

BOOST_AUTO_TEST_CASE(codes_ranges_and_dates_are_no_amounts) {
  for (const char* cell : {"4821-KDMWE", "A12", "SKU 123", "B 12", "18-25", "5–10", "2024-03-31", "3 March 2024", "1:5",
                           "12:75", "P", "PT", "P12", "12 Old Mill Road", "1.2.3", "2x4", "kg", "-"}) {
    BOOST_TEST(!parse_amount(cell).has_value(), cell);
  }
}

BOOST_AUTO_TEST_CASE(every_spreadsheet_error_is_a_missing_value) {
  for (const char* cell : {"#REF!", "#NAME?", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
                           "#GETTING_DATA", "#ERROR!", "########", "Err:502", "#WERT!", "#NV", "#¡REF!"}) {
    BOOST_TEST(is_missing_word(cell), cell);
  }
  for (const char* cell : {"#", "#1", "#ff0000", "#tag", "Err:"}) BOOST_TEST(!is_missing_word(cell), cell);
}

BOOST_FIXTURE_TEST_CASE(scales_of_one_quantity_are_converted_to_the_commonest, TrainedColumn) {
  BOOST_TEST(train(written_as({"{} kg", "{}kg", "{}000 g", "{}"})) == "numeric");
  BOOST_TEST(near(std::span(values).last(4), {60, 60, 60, 60}));
  BOOST_TEST(mentions(summarize_columns(schema).at(0), {"'x' (in kg)"}));
  BOOST_TEST(told() == "");
  BOOST_TEST(near(later({"2 kg", "500 g", "1 lb", "", "7"}), {2, 0.5, 0.45359237, not_a_number, 7}));
  BOOST_TEST(told() == "");
  later({"7"});
  BOOST_TEST(mentions(told(), {"'x'", "no unit", "in kg"}));
  BOOST_TEST(refuses([&] { later({"2 kg", "3 km"}); }, {"t.csv:3:", "in kg", "'3 km'"}));

  train(written_as({"{}", "{}k", "{}K", "{}.5M"}));
  BOOST_TEST(near(std::span(values).last(4), {60, 6e4, 6e4, 60.5e6}));
  train(written_as({"{}K"}));
  BOOST_TEST(near(later({"45K", "1.2M", "900"}), {45e3, 1.2e6, 900}));
  train(written_as({"{} K"}));
  BOOST_TEST(near(later({"45 K", "0 °C"}), {45, 273.15}));
  train(written_as({"{}00", "{}00 g", "{}00", "{}.5 kg"}));
  BOOST_TEST(near(std::span(values).last(4), {6000, 6000, 6000, 60500}));
}

BOOST_FIXTURE_TEST_CASE(amounts_that_cannot_be_put_on_one_scale_are_refused, TrainedColumn) {
  BOOST_TEST(refuses([&] { train(written_as({"${}", "${}", "{} €"})); }, {"t.csv:4:", "in $", "'1 €'"}));
  BOOST_TEST(refuses([&] { train(written_as({"{} kg", "{}000"})); }, {"t.csv:3:", "'1000'", "no unit"}));
  train(written_as({"{}.5"}));
  BOOST_TEST(refuses([&] { later({"3 kg"}); }, {"no unit", "'3 kg'"}));
  BOOST_TEST(near(later({"$3", "2k"}), {3, 2000}));
}

BOOST_FIXTURE_TEST_CASE(amounts_have_their_columns_decimal_separator, TrainedColumn) {
  train(written_as({"{},5 kg", "{},250 kg"}), ';');
  BOOST_TEST(near(std::span(values).last(2), {60.5, 60.25}));
  BOOST_TEST(near(later({"1,125 kg"}), {1.125}));
  train(written_as({"{},250 km", "unknown"}));
  BOOST_TEST(near(std::span(values).last(2), {60250, not_a_number}));
  BOOST_TEST(near(later({"1,125"}), {1125}));
  BOOST_TEST(refuses([&] { train(written_as({"{}.250 km", "250 km"}), ';'); }, {"data.decimal"}));
}

BOOST_FIXTURE_TEST_CASE(names_with_digits_stay_categories, TrainedColumn) {
  for (const Texts& names : {Texts{"1st", "2nd", "3rd", "4th"},
                             {"3G", "4G", "5G", "LTE"},
                             {"<=50K", ">50K"},
                             {"0", "1", "2", "3+"},
                             {"2", "3", "4", "5", "6", "J", "Q", "K"},
                             {"5 kg", "2 l", "9 pcs"},
                             {"pending", "refused", "declined"}}) {
    BOOST_TEST(train(cells_made_by(96, [&](int i) { return names[i % names.size()]; })) == "categorical", names[0]);
    BOOST_TEST(told() == "");
  }
  BOOST_TEST(train(written_as({"{}", "{}", "{}A", "{}B"})) == "categorical");
}

BOOST_FIXTURE_TEST_CASE(a_percentage_and_its_fraction_are_one_value, TrainedColumn) {
  for (const int count : {10, 90}) {  // few numbers are kept as text, and many are not
    train(cells_made_by(count, [&](int i) { return fmt::format("0.{:02}", 90 / count * i); }));
    BOOST_TEST(near(later({"15%", "0.15", "0.5 %"}), {0.15, 0.15, 0.005}));
    train(cells_made_by(count, [&](int i) { return fmt::format("{}.5", 90 / count * i); }));
    BOOST_TEST(near(later({"15%", "15"}), {15, 15}));
    train(cells_made_by(count, [&](int i) { return fmt::format("{}%", 90 / count * i); }));
    BOOST_TEST(near(later({"15%", "0.15", "0", "0.5%"}), {15, 15, 0, 0.5}));
    BOOST_TEST(near(later({"15", "1", "0"}), {15, 1, 0}));
    BOOST_TEST(refuses([&] { later({"15", "0.5"}); }, {"t.csv:3:", "fractions or percentages"}));
  }
  train(cells_made_by(50, [](int i) { return fmt::format("{}.{}%", i / 10, i % 10); }));
  BOOST_TEST(near(later({"0.8", "3.5"}), {0.8, 3.5}));
  BOOST_TEST(near(later({"0.008", "0.035"}), {0.8, 3.5}));
}

BOOST_FIXTURE_TEST_CASE(a_column_may_mix_percentages_with_bare_numbers, TrainedColumn) {
  train(written_as({"{}%", "{}%", "{}%", "0.{:02}"}));
  BOOST_TEST(near(std::span(values).last(2), {60, 60}));
  train(written_as({"0.{:02}", "0.{:02}", "0.{:02}", "{}%"}));
  BOOST_TEST(near(std::span(values).last(2), {0.6, 0.6}));
  train({"10%", "35%", "50%", "80%", "0.25", "1"});
  BOOST_TEST(near(values, {10, 35, 50, 80, 25, 100}));
  train({"0.4", "0.7", "0.9", "0.5%"});
  BOOST_TEST(near(values, {0.4, 0.7, 0.9, 0.5}));
  train(written_as({"{}%", "{}"}));
  BOOST_TEST(near(std::span(values).first(2), {1, 1}));
}

BOOST_FIXTURE_TEST_CASE(durations_are_seconds_in_any_form, TrainedColumn) {
  BOOST_TEST(train(cells_made_by(59, [](int i) { return fmt::format("{}:30", i + 1); })) == "numeric");
  BOOST_TEST(near(later({"2:30", "1:02:03", "1h 30m", "PT2M", "5 min"}), {150, 3723, 5400, 120, 300}));
  train({"45:10", "59:59", "1:02:03"});
  BOOST_TEST(near(values, {2710, 3599, 3723}));
  train({"3:10", "12:00", "1:02:03"});
  BOOST_TEST(near(values, {190, 720, 3723}));
  train({"37:30", "40:00", "38:15:00", "0:45:00", "41:00:00"});
  BOOST_TEST(near(std::span(values).first(3), {135000, 144000, 137700}));
  train({"45m", "2h", "1h 5m", "3 days 00:00:01"});
  BOOST_TEST(near(values, {2700, 7200, 3900, 259201}));
  BOOST_TEST(train({"9:15", "23:40"}) == "time");
  BOOST_TEST(near(later({"26:00"}), {93600}));
}

BOOST_FIXTURE_TEST_CASE(words_among_numbers_or_dates_are_missing_values, TrainedColumn) {
  BOOST_TEST(train(written_as({"{}", "{}", "{}", "<{}", "ask Bob", "withdrawn"})) == "numeric");
  BOOST_TEST(near(std::span(values).last(3), {60, not_a_number, not_a_number}));
  BOOST_TEST(mentions(told(), {"'x'", "80 rows", "'ask Bob'", "line 6"}));
  BOOST_TEST(near(later({"3", "lost"}), {3, not_a_number}));
  BOOST_TEST(mentions(told(), {"'x'", "'lost'"}));

  BOOST_TEST(train({"1", "2", "3", "3", "skipped"}) == "numeric");
  BOOST_TEST(!mentions(told(), {"skipped"}));
  BOOST_TEST(train(cells_made_by(
                 84, [](int i) { return i % 3 == 0 ? "open" : fmt::format("1970-01-{:02}", 1 + i / 3); })) == "date");
  BOOST_TEST(near(later({"1970-01-03", "open"}), {2, not_a_number}));
}

BOOST_FIXTURE_TEST_CASE(a_column_that_had_no_words_takes_only_those_that_say_no_value, TrainedColumn) {
  train(written_as({"{}"}));
  BOOST_TEST(near(later({"Unknown", "not stated", "#REF!"}), {not_a_number, not_a_number, not_a_number}));
  BOOST_TEST(refuses([&] { later({"Paris"}); }, {"t.csv:2:", "'Paris'"}));
}

BOOST_FIXTURE_TEST_CASE(a_slip_is_a_missing_value_and_not_a_unit, TrainedColumn) {
  Texts cells = written_as({"{}"});
  cells.back() = "1O";
  train(cells);
  BOOST_TEST(near(std::span(values).last(2), {60, not_a_number}));
  BOOST_TEST(mentions(told(), {"1 row", "line 241"}));
}

BOOST_FIXTURE_TEST_CASE(codes_that_numbers_would_blur_are_categories, TrainedColumn) {
  for (const int count : {6, 100}) {
    const auto check = [&](const std::function<std::string(int)>& code) {
      BOOST_TEST(train(cells_made_by(4 * count, [&](int i) { return code(i % count); })) == "categorical", code(1));
      BOOST_TEST(std::ssize(std::set(values.begin(), values.end())) == count);
      BOOST_TEST(near(later({code(1), code(4)}), {values[1], values[4]}));
    };
    check([](int i) { return fmt::format("{}000000000{:03}", 2 + i % 3, i); });
    check([](int i) { return fmt::format("1234567890123456{:03}", i); });
    check([](int i) { return fmt::format("{}{}", i % 2 == 0 ? "0" : "", 1000 + i / 2); });
    check([](int i) { return fmt::format("{:05}", 501 + i * i * 7); });
  }
  BOOST_TEST((is_code("007") && is_code("1234567890123456") && !is_code("0") && !is_code("0.5") &&
              !is_code("1700000000000000000")));
}

BOOST_FIXTURE_TEST_CASE(padded_amounts_and_timestamps_stay_numbers, TrainedColumn) {
  for (const char* pattern : {"{:02}", "{:06}", "{:04}00", "{:05}.50", "17000{:02}000000"}) {
    BOOST_TEST(train(written_as({pattern})) == "numeric", pattern);
  }
  BOOST_TEST(train(cells_made_by(200, [](int i) { return fmt::format("{:06}", i * i); })) == "numeric");
  BOOST_TEST(near(later({"000123"}), {123}));
  BOOST_TEST(train(cells_made_by(200, [](int i) { return fmt::format("1700{:06}123456789", i * i); })) == "numeric");
}

BOOST_FIXTURE_TEST_CASE(tiny_and_huge_numbers_become_features_of_ordinary_size, TrainedColumn) {
  for (const int exponent : {-300, -49, -30, 30, 60, 300}) {
    train(written_as({fmt::format("{{}}e{}", exponent)}));
    BOOST_TEST(near(std::log10(feature().magnitude), exponent + 1));
    BOOST_TEST(near(later({fmt::format("7.5e{}", exponent)}).at(0) / std::pow(10, exponent), 7.5));
  }
  Texts cells = written_as({"{}"});
  cells.back() = "1e300";
  train(cells);
  BOOST_TEST(feature().magnitude == 1);
}

BOOST_FIXTURE_TEST_CASE(a_schema_that_converts_nothing_reads_signs_as_it_always_did, TrainedColumn) {
  schema = {.features = {{.name = "x", .notation = {.unit = "$"}}}};
  BOOST_TEST(near(later({"€3", "15%", "0.15"}), {3, 15, 0.15}));
  BOOST_TEST(mentions(told(), {"'x'", "$ and €"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
