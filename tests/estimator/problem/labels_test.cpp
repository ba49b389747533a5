// Which cells of a target are one class, which are none, and when digits are classes.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>

#include "tests/estimator/own_table.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

using Cells = std::vector<std::string>;

struct Labelled : OwnTable {
  /// Each label has 20 rows, in which `x` is a little over its position.
  void label(const Cells& labels, const std::string& name = "y") {
    const auto count = static_cast<int>(labels.size());
    set_key(written, "head.target", name);
    fill("x," + name, 20 * count, [&](int i) {
      return fmt::format("{}.{:02},{}", i % count, i / count, labels[static_cast<std::size_t>(i % count)]);
    });
  }

  /// The classes in order, and how many of the labels count.
  std::string reading_of(const Cells& labels, const std::string& name = "y") {
    label(labels, name);
    const Problem problem = load().problem;
    return fmt::format("{} from {}", fmt::join(problem.schema.targets[0].classes, "|"), problem.data.rows() / 20);
  }

  Task task_of(const char* pattern, const std::string& name = "y") {
    Cells labels;
    for (int i = 0; i < 40; ++i) labels.push_back(fmt::format(fmt::runtime(pattern), 37 * i));
    label(labels, name);
    return load().problem.schema.targets[0].task;
  }
};

BOOST_AUTO_TEST_SUITE(labels)

BOOST_FIXTURE_TEST_CASE(spellings_of_one_class_merge_under_the_commonest, Labelled) {
  BOOST_TEST(reading_of({"yes", "Yes", "Yes", "YES", "no", "no", "NO"}) == "no|Yes from 7");
  BOOST_TEST(reading_of({"Not  sure", "not_sure", "not_sure", ">50K", ">50K."}) == ">50K|not_sure from 5");
  BOOST_TEST(reading_of({"Y", "y", "N", "n"}) == "N|Y from 4");
  BOOST_TEST(reading_of({"1.0", "1", "1", "0", "0.00"}) == "0|1 from 5");
  BOOST_TEST(reading_of({"TRUE", "false", "True"}) == "false|TRUE from 3");
}

BOOST_FIXTURE_TEST_CASE(spellings_whose_difference_may_be_meant_stay_apart, Labelled) {
  BOOST_TEST(reading_of({"a", "A", "b", "B"}) == "A|a|B|b from 4");
  BOOST_TEST(reading_of({"AA", "Aa", "aa"}) == "AA|Aa|aa from 3");
  BOOST_TEST(reading_of({"x7Kq", "x7kQ"}) == "x7Kq|x7kQ from 2");
  BOOST_TEST(reading_of({"1", "01", "2"}) == "01|1|2 from 3");
  BOOST_TEST(reading_of({"9000000000000000001", "9000000000000000002"}) ==
             "9000000000000000001|9000000000000000002 from 2");
}

BOOST_FIXTURE_TEST_CASE(sections_are_classes_and_are_predicted_as_they_were_spelt, Labelled) {
  label({"1.1", "1.2", "1.10", "2.1"});
  BOOST_CHECK((classes_predicted(saved_model(), "x\n0.1\n2.1\n") == Cells{"1.1", "1.10"}));
  BOOST_TEST(reading_of({"1.1", "1.10", "1.5", "1.50"}) == " from 4");
}

BOOST_FIXTURE_TEST_CASE(codes_are_classes_and_amounts_are_not, Labelled) {
  BOOST_CHECK(task_of("{:04}") == Task::multiclass);
  BOOST_CHECK(task_of("{}", "AccountCode") == Task::multiclass);
  BOOST_CHECK(task_of("{}") == Task::regression);
  BOOST_CHECK(task_of("{}", "lines_of_code") == Task::regression);
}

BOOST_FIXTURE_TEST_CASE(a_word_is_a_class_among_codes_and_no_label_among_amounts, Labelled) {
  fill("x,y", 120,
       [](int i) { return fmt::format("{},{}", i % 7, i % 30 == 0 ? "Other" : fmt::format("{:04}", i % 30)); });
  BOOST_TEST(load().problem.schema.targets[0].classes.size() == 30U);
  fill("x,y", 120,
       [](int i) { return fmt::format("{},{}", i % 7, i % 30 == 0 ? "on request" : fmt::format("{}.5 kg", i)); });
  const Dataset data = load().problem.data;
  BOOST_TEST(data.rows() == 116U);
  BOOST_TEST(near(data.labels.flat().first(2), {1.5, 2.5}));
}

BOOST_FIXTURE_TEST_CASE(a_word_for_missing_is_no_label, Labelled) {
  BOOST_TEST(reading_of({"yes", "no", "NA", "N/A", "null", "?", "#DIV/0!", "None"}) == "no|yes from 2");
  BOOST_TEST(reading_of({"YES", "NO", "NA"}) == "NO|YES from 2");
  BOOST_TEST(reading_of({"LOW", "MID", "HIGH", "NA", "-"}) == "HIGH|LOW|MID from 3");
  BOOST_TEST(reading_of({"1", "2", "3", "None"}) == "1|2|3 from 3");
}

BOOST_FIXTURE_TEST_CASE(such_a_word_is_a_class_among_its_like, Labelled) {
  BOOST_TEST(reading_of({"None", "Mild", "Severe", "NA"}) == "Mild|None|Severe from 3");
  BOOST_TEST(reading_of({"EMEA", "APAC", "NA", "N/A"}) == "APAC|EMEA|NA from 3");
  BOOST_TEST(reading_of({"ZA", "NO", "NA"}) == "NA|NO|ZA from 3");
  BOOST_TEST(reading_of({"K", "Ca", "Na"}) == "Ca|K|Na from 3");
  BOOST_TEST(reading_of({"+", "++", "-"}) == "+|++|- from 3");
  BOOST_TEST(reading_of({"null", "alternative"}) == "alternative|null from 2");
}

BOOST_FIXTURE_TEST_CASE(the_positive_class_may_be_named_in_any_of_its_spellings, Labelled) {
  set_key(written, "head.positive", "NO");
  BOOST_TEST(reading_of({"Yes", "No", "no"}) == "Yes|No from 3");
}

BOOST_FIXTURE_TEST_CASE(a_later_file_is_read_by_the_schemas_classes, Labelled) {
  const auto labels_by = [&](const Cells& classes, const std::string& rows) {
    Notices notices;
    const Schema schema{.features = {{"x"}}, .targets = {{"y", Task::multiclass, classes}}};
    return read_dataset(FileSource(write("later.csv", "x,y\n" + rows)), schema, notices).labels;
  };
  BOOST_TEST(near(labels_by({"no", "Yes"}, "1,YES\n1,NA\n1,No\n1,None\n").flat(), {1, 0}));
  BOOST_TEST(near(labels_by({"NA", "Yes", "no", "yes"}, "1,yes\n1,NA\n1,?\n1,Yes\n").flat(), {3, 0, 1}));
  BOOST_TEST(near(labels_by({"EU", "NA"}, "1,NA\n1,NA\n").flat(), {1, 1}));
}

BOOST_FIXTURE_TEST_CASE(categories_merge_as_classes_do, Labelled) {
  const Cells towns{"New York", "new york", "New York", "NEW YORK", "Paris", "a", "A"};
  fill("town,y", 14, [&](int i) { return fmt::format("{},{}", towns[static_cast<std::size_t>(i % 7)], i % 2); });
  const Problem problem = load().problem;
  BOOST_CHECK((problem.schema.features.at(0).levels == Cells{"New York", "A", "Paris", "a"}));
  BOOST_TEST(near(problem.data.features.flat().first(7), {1, 1, 1, 1, 3, 4, 2}));
}

BOOST_FIXTURE_TEST_CASE(many_classes_get_a_small_holdout_and_one_probability_for_each_of_its_rows, Labelled) {
  fill("x,y", 6000, [](int i) { return fmt::format("{}.{},c{}", i % 1000, i / 1000, i % 1000); });
  set_key(written, "validation", Setting());
  set_key(written, "search.time_limit", 10);
  BOOST_TEST(load().problem.splits.validated().count <= 1200U);

  fill("x,y", 606, [](int i) { return fmt::format("{}.{},c{}", i % 101, i / 101, i % 101); });
  set_key(written, "validation.folds", 2);
  set_key(written, "search.time_limit", Setting());
  set_key(written, "generator.candidates.0.max_steps", 2);
  saved_model();
  BOOST_TEST(read("run/heldout_predictions.csv").starts_with("line,fold,label,prediction,probability\n2,"));
  const Table heldout = read_table(path("run/heldout_predictions.csv"), {{{"probability", Reading::numbers}}});
  BOOST_TEST(std::ranges::min(heldout.columns.at(0).numbers) >= 1.0 / 101);
}

BOOST_FIXTURE_TEST_CASE(every_way_to_say_yes_is_one_class, Labelled) {
  BOOST_TEST(reading_of({"Yes", "Yes", "Y", "1", "No", "No", "n", "false"}) == "No|Yes from 8");
  BOOST_TEST(reading_of({"Y", "Yes", "N", "maybe"}) == "maybe|N|Y|Yes from 4");
}

BOOST_FIXTURE_TEST_CASE(a_name_tells_dotted_codes_and_padded_amounts_apart, Labelled) {
  BOOST_TEST(reading_of({"401.9", "414.01", "428.0"}, "icd9_code") == "401.9|414.01|428.0 from 3");
  BOOST_TEST(reading_of({"3.8", "3.9", "3.10", "3.11"}) == "3.10|3.11|3.8|3.9 from 4");
  BOOST_CHECK(task_of("{:04}", "delay_minutes") == Task::regression);
  BOOST_CHECK(task_of("{}", "pupils_in_class") == Task::regression);
  BOOST_TEST(reading_of({"<0.5", "0.7", "1.1", "1.4"}) == " from 4");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
