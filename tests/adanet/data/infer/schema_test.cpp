#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "adanet/data/datasets/encoder.h"
#include "adanet/data/infer/infer.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

using Names = std::vector<std::string>;

std::string numbered(const char* prefix, int count, int copies = 1) {
  std::string cells;
  for (int i = 0; i < count * copies; ++i) cells += fmt::format("{}{} ", prefix, i % count);
  return cells;
}

/// Tables of one column, `x`, from cells that are parted by spaces.
struct OneColumn : Scratch {
  Notices notices;

  Table table(std::string cells, Reading reading = Reading::either) const {
    std::ranges::replace(cells, ' ', '\n');
    return read_table(write("t.csv", "x\n" + cells), {{{"x", reading}}});
  }
  std::optional<Feature> feature(const std::string& cells, std::optional<ColumnKind> kind = {}) {
    const Table read = table(cells);
    const std::vector<Feature> features = infer_features(read, read.columns[0], kind, notices);
    return features.empty() ? std::nullopt : std::optional(features.front());
  }
  Target target(const std::string& cells, std::optional<Task> task = {},
                const std::optional<std::string>& positive = {}) {
    return infer_target(table(cells), {"x", task, positive}, notices);
  }
};

BOOST_AUTO_TEST_SUITE(schemas)

BOOST_FIXTURE_TEST_CASE(numbers_and_missing_values_are_numeric_and_text_is_categorical, OneColumn) {
  BOOST_CHECK(
      (feature("1 2.5 NA") ==
       Feature{.name = "x", .has_missing = true, .notation = {.style = NumberStyle::point, .converts_units = true}}));
  BOOST_CHECK((feature("red blue red \"\" 3 3 red blue") ==
               Feature{"x", ColumnType::categorical, true, 0, {"red", "3", "blue"}}));
  BOOST_CHECK((feature("2 1 1 2 1", ColumnKind::categorical).value().levels == Names{"1", "2"}));
}

BOOST_FIXTURE_TEST_CASE(a_column_that_teaches_nothing_is_left_out_with_a_notice, OneColumn) {
  for (const std::string& cells : Names{"7 7 7", "a a", "NA NA", numbered("id", 50)}) BOOST_CHECK(!feature(cells));
  BOOST_REQUIRE(notices.size() == 4);
  BOOST_TEST(mentions(notices[0], {"'x'", "one value"}));
  BOOST_TEST(mentions(notices[2], {"empty"}));
  BOOST_TEST(mentions(notices[3], {"identifier"}));
}

BOOST_FIXTURE_TEST_CASE(the_task_follows_from_the_targets_values, OneColumn) {
  BOOST_CHECK(target("0.5 7 0.5").task == Task::binary);
  BOOST_CHECK(target("a b c").task == Task::multiclass);
  BOOST_CHECK(target(numbered("", 20, 2)).task == Task::multiclass);
  BOOST_CHECK(target(numbered("", 21, 2)).task == Task::regression);
  BOOST_CHECK(target("1 1 2 2 3").task == Task::regression);
  BOOST_CHECK(target("1 1 2 2 3.5 3.5").task == Task::regression);
  BOOST_CHECK(target("1 1 2 2", Task::regression).task == Task::regression);
}

BOOST_FIXTURE_TEST_CASE(classes_sort_by_value_and_the_positive_one_is_last, OneColumn) {
  BOOST_CHECK((target("10 9 9.0").classes == Names{"9", "10"}));
  BOOST_CHECK((target("yes no").classes == Names{"no", "yes"}));
  BOOST_CHECK((target("yes no", {}, "no").classes == Names{"yes", "no"}));
  BOOST_CHECK((target("a b c", {}, "no").classes == Names{"a", "b", "c"}));
}

BOOST_FIXTURE_TEST_CASE(an_unusable_target_is_refused, OneColumn) {
  BOOST_TEST(refuses([&] { target("a a"); }, {"'x'", "one class, 'a'"}));
  BOOST_TEST(refuses([&] { target("a b c", Task::binary); }, {"3 values"}));
  BOOST_TEST(refuses([&] { target("1 2 x", Task::regression); }, {"t.csv:4:", "'x'"}));
  BOOST_TEST(refuses([&] { target("yes no", {}, "yse"); }, {"head.positive", "'yes'"}));
  BOOST_TEST(refuses([&] { target(numbered("c", 1001)); }, {"1001 classes"}));
}

BOOST_FIXTURE_TEST_CASE(timestamps_a_second_apart_stay_a_second_apart, OneColumn) {
  const std::string cells = "1700000001 1700000002 1700000003";
  const Schema schema{.features = {feature(cells).value()}, .targets = {target(cells)}};
  const Dataset data = Encoder(schema).labelled(table(cells));
  BOOST_TEST(near(data.features.flat(), {-1, 0, 1}));
  BOOST_TEST(near(data.labels.flat(), {-1, 0, 1}));
  BOOST_TEST(schema.targets[0].offset == 1700000002);
  BOOST_TEST(near(schema.targets[0].scale, std::sqrt(2.0 / 3)));
}

BOOST_FIXTURE_TEST_CASE(an_unseen_category_counts_as_a_missing_value_with_a_warning, OneColumn) {
  const Schema schema{.features = {feature("b b b 1 1").value()}};
  Encoder encoder(schema);
  BOOST_TEST(near(encoder.features(table("1.0 b new new \"\"", Reading::text)).flat(), {2, 1, 0, 0, 0}));
  BOOST_REQUIRE(encoder.warnings().size() == 2);
  BOOST_TEST(mentions(encoder.warnings()[0], {"'x'", "unseen", "2 rows"}));
  BOOST_TEST(mentions(encoder.warnings()[1], {"no missing values in training", "1 row"}));
}

BOOST_FIXTURE_TEST_CASE(a_labelled_file_is_read_by_column_name, OneColumn) {
  const Schema schema{{{.name = "a"}, {.name = "b"}}, {{"y", Task::binary, {"no", "yes"}}}, "w"};
  const auto read_rows = [&](const std::string& rows) {
    return read_dataset(FileSource(write("t.csv", "w,y,extra,b,a\n" + rows)), schema, notices);
  };
  const Dataset data = read_rows("2,yes,?,1,2\n1,,?,3,4\n0.5,no,?,5,6\n0,no,?,7,8\n");
  BOOST_TEST(near(data.features.flat(), {2, 1, 6, 5}));
  BOOST_TEST(near(data.labels.flat(), {1, 0}));
  BOOST_TEST(near(data.weights, {2, 0.5}));
  BOOST_TEST(mentions(notices.at(1), {"left out 1 row", "weight of 0"}));
  BOOST_TEST(mentions(notices.at(0), {"left out 1 row", "'y'"}));

  BOOST_TEST(refuses([&] { read_rows("1,,?,3,4\n1,maybe,?,1,2\n"); }, {"t.csv:3:", "'maybe'"}));
  BOOST_TEST(refuses([&] { read_rows("1,no,?,1,2\n-1,no,?,1,2\n"); }, {"t.csv:3:", "weight"}));
  BOOST_TEST(refuses([&] { read_rows("0,no,?,1,2\n"); }, {"every weight"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
