#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "estimator/problem/load_problem.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using Names = std::vector<std::string>;

/// Twelve rows from day `first_day` on. Each `site` has three, and each `part` six.
std::string days_from(int first_day, int step = 1) {
  std::string text = "x,area,site,part,day,w,y\n";
  for (int i = 0; i < 12; ++i) {
    text += fmt::format("{},{},s{},p{},2024-01-{:02},{},{}.5\n", i * i, 100 + i % 2, (first_day + i) / 3, i % 2,
                        first_day + i * step, i + 1, i);
  }
  return text;
}

struct Loading : Scratch {
  Spec spec{.data = {.train = write("train.csv", days_from(3))},
            .head = {Setting::Map{{"type", "auto"}, {"target", "y"}}}};

  Names features() const {
    const LoadedData loaded = load_problem(spec, built_in_registry());
    Names names;
    for (const Feature& feature : loaded.problem.schema.features)
      if (feature.part == Part::whole || feature.part == Part::days)
        names.push_back(feature.name + (feature.type == ColumnType::numeric ? "" : "*"));
    return names;
  }
  Verdict is_refused(std::initializer_list<std::string_view> parts) const {
    return refuses([&] { load_problem(spec, built_in_registry()); }, parts);
  }
};

BOOST_AUTO_TEST_SUITE(loading)

BOOST_FIXTURE_TEST_CASE(columns_with_another_role_are_not_features, Loading) {
  BOOST_CHECK((features() == Names{"x", "area", "site*", "part*", "day", "w"}));
  spec.data.ignore = {"day"};
  spec.data.weight = "w";
  spec.data.types = {{"area", ColumnKind::categorical}};
  spec.validation.group = "site";
  BOOST_CHECK((features() == Names{"x", "area*", "part*"}));
  BOOST_TEST(load_problem(spec, built_in_registry()).problem.data.weights.at(11) == 12);
}

BOOST_FIXTURE_TEST_CASE(a_misspelt_or_doubly_used_column_is_refused, Loading) {
  spec.data.format.missing = {"-200,-999"};
  BOOST_TEST(is_refused({"data.missing", "as a list"}));
  spec.data.format.missing.clear();
  spec.data.ignore = {"areas"};
  BOOST_TEST(is_refused({"train.csv", "'areas'", "'area'"}));
  spec.data.ignore = {"y"};
  BOOST_TEST(is_refused({"the target 'y'"}));
}

BOOST_FIXTURE_TEST_CASE(a_type_that_the_target_would_not_get_is_refused, Loading) {
  spec.data.types = {{"y", ColumnKind::numeric}};
  BOOST_TEST(features().size() == 6U);
  spec.data.types = {{"y", ColumnKind::categorical}};
  BOOST_TEST(is_refused({"data.types", "'y'", "head.type"}));
}

BOOST_FIXTURE_TEST_CASE(many_constant_columns_hide_no_other_notice, Loading) {
  std::string text;
  for (int column = 0; column < 50; ++column) text += fmt::format("c{},", column);
  text += "id,x,y\n";
  for (int row = 0; row < 40; ++row) text += fmt::format("{}{},{},{}\n", std::string(50, ','), row, row % 7, row % 2);
  spec.data.train = write("wide.csv", text);
  const Notices notices = load_problem(spec, built_in_registry()).notices;
  BOOST_REQUIRE(notices.size() == 12U);
  BOOST_TEST(mentions(notices[10] + notices[11], {"40 more", "'id'"}));
}

BOOST_FIXTURE_TEST_CASE(a_test_file_in_another_dialect_is_told_that_the_keys_apply_to_it, Loading) {
  spec.data.train = write("titled.csv", "A title\n" + days_from(3));
  spec.data.test = write("test.csv", days_from(3));
  spec.data.format.skip_lines = 1;
  BOOST_TEST(is_refused({"test.csv", "apply to the test file too"}));
}

BOOST_FIXTURE_TEST_CASE(a_fold_column_gives_the_folds, Loading) {
  spec.validation.fold_column = "part";
  const Splits splits = load_problem(spec, built_in_registry()).problem.splits;
  BOOST_REQUIRE(splits.folds.size() == 2);
  BOOST_CHECK((splits.folds[1].heldout == std::vector<Row>{1, 3, 5, 7, 9, 11}));
  spec.validation.group = "site";
  BOOST_TEST(is_refused({"validation.group", "both sides"}));
}

BOOST_FIXTURE_TEST_CASE(a_validation_file_is_held_out_and_does_not_shape_the_schema, Loading) {
  const Schema alone = load_problem(spec, built_in_registry()).problem.schema;
  spec.validation.file = write("valid.csv", days_from(15));
  const LoadedData loaded = load_problem(spec, built_in_registry());
  BOOST_CHECK(loaded.problem.schema == alone);
  BOOST_TEST(loaded.problem.splits.folds.at(0).training.size() == 12);
  BOOST_TEST(std::ranges::min(loaded.problem.splits.scored_rows()) == 12);
  BOOST_TEST(mentions(loaded.notices.at(0), {"valid.csv", "'site'", "unseen"}));
}

BOOST_FIXTURE_TEST_CASE(under_time_every_row_of_a_validation_file_must_be_later, Loading) {
  spec.validation.time = "day";
  spec.validation.file = write("valid.csv", days_from(26, -1));
  BOOST_TEST(load_problem(spec, built_in_registry()).problem.splits.folds.at(0).training.size() == 12);
  write("valid.csv", days_from(20, -1));
  BOOST_TEST(is_refused({"validation.time", "later"}));
}

BOOST_FIXTURE_TEST_CASE(the_picked_method_suits_the_groups_and_is_recorded, Loading) {
  spec.validation.group = "site";
  const LoadedData loaded = load_problem(spec, built_in_registry());
  BOOST_TEST(loaded.problem.splits.folds.size() <= 4);
  BOOST_CHECK(loaded.validation.folds == static_cast<int>(loaded.problem.splits.folds.size()));
}

BOOST_FIXTURE_TEST_CASE(rows_of_weight_zero_do_not_shape_the_target, Loading) {
  spec.data.train = write("train.csv", "x,w,y\n1,1,1.5\n2,2,2.5\n3,0,1e9\n4,1,3.5\n");
  spec.data.weight = "w";
  const LoadedData loaded = load_problem(spec, built_in_registry());
  BOOST_TEST(loaded.problem.schema.targets.at(0).mean == 2.5);
  BOOST_CHECK((loaded.lines.unpack<std::size_t>() == std::vector<std::size_t>{2, 3, 5}));
}

BOOST_FIXTURE_TEST_CASE(every_picked_fold_holds_out_several_rows_of_a_rare_class, Loading) {
  std::string text = "x,y\n";
  for (int i = 0; i < 600; ++i) text += fmt::format("{},{}\n", i % 7, i % 50 == 0 ? "rare" : "common");
  spec.data.train = write("train.csv", text);
  for (const double seconds : {60.0, 0.001}) {  // which would otherwise get 8 folds, and a holdout
    spec.search.time_limit = seconds;
    BOOST_CHECK(load_problem(spec, built_in_registry()).validation.folds == 3);
  }
}

BOOST_FIXTURE_TEST_CASE(one_of_several_labels_may_never_occur, Loading) {
  spec.data.train = write("train.csv", "x,a,b\n1,0,0\n2,1,0\n3,0,0\n4,1,0\n");
  spec.head.setting.entry("target") = Setting::List{"a", "b"};
  const LoadedData loaded = load_problem(spec, built_in_registry());
  BOOST_TEST(loaded.problem.schema.head["type"].text() == "multilabel");
  BOOST_TEST(mentions(loaded.notices.at(0), {"'b'", "always 0"}));
  spec.head.setting.entry("weight") = 2;
  BOOST_TEST(is_refused({"head.weight", "data.weight"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
