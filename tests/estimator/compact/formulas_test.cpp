#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "estimator/compact/compact.h"
#include "estimator/finish/evaluate_model.h"
#include "tests/estimator/own_table.h"

namespace adanet::testing {
namespace {

/// The class says whether the books balance, which no smooth function of the three amounts could tell.
std::string account(Random& random) {
  const auto amount = [&] { return static_cast<int>(1 + random.below(5000)); };
  const int assets = amount();
  const int debts = amount();
  const bool balances = random.below(2) == 0;
  const int equity = assets - debts + (balances ? 0 : 1 + static_cast<int>(random.below(20)));
  return fmt::format("{},{},{},{}", assets, debts, equity, balances ? "yes" : "no");
}

BOOST_FIXTURE_TEST_SUITE(students_formulas, OwnTable)

BOOST_AUTO_TEST_CASE(a_student_keeps_what_its_teacher_gained_from_a_formula) {
  Random random(1);
  fill("assets,debts,equity,y", 1500, [&](int /*row*/) { return account(random); });
  set_key(written, "generator.candidates",
          parse_yaml("[{type: derived_features, target_means: 0, builder: {type: boosted_trees, max_steps: 200}}]",
                     "spec"));
  const Model teacher = saved_model();
  const Model student =
      parse_model(serialize_model(compact(teacher, load().problem.data.features, {.seconds = 2, .is_timed = false})));

  fill("assets,debts,equity,y", 1000, [&](int /*row*/) { return account(random); });
  Notices ignored;
  const Dataset new_rows = read_dataset(FileSource(path(file)), teacher.schema, ignored);
  BOOST_TEST(student.members.front().name == "network");
  BOOST_TEST(average_loss(evaluate(student, new_rows, registry, ignored)) < 0.1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
