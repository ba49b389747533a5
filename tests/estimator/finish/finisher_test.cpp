
#include "estimator/finish/finisher.h"
#include "adanet/model/model_file.h"
#include "estimator/search_extras.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

/// Signs the model, and counts how often it has.
struct Sign final : FinishStep {
  Model apply(Model model, const FinishContext& context) const override {
    model.description.entry("signed_after") = context.state.iterations.size();
    ++applied;
    return model;
  }
  double seconds_needed(const Problem& /*problem*/, const SearchState& /*state*/) const override { return seconds; }

  mutable int applied = 0;
  double seconds = 0;
};

struct Finishing : Runs {
  std::shared_ptr<Sign> step = std::make_shared<Sign>();

  SearchSummary finish(const Spec& spec) {
    return search({spec, path("run")}, registry, warnings, {.finish_steps = {step}});
  }
};

BOOST_FIXTURE_TEST_SUITE(finishing, Finishing)

BOOST_AUTO_TEST_CASE(a_step_runs_once_and_its_model_is_the_one_that_is_stored_and_recalled) {
  Spec spec = spec_for("amount", networks);
  spec.search.force_grow = true;  // so that the last iteration writes a draft
  BOOST_TEST(finish(spec).model.description["signed_after"].integer() == 2);
  BOOST_TEST(load_model(path("run")).description["signed_after"].integer() == 2);

  const SearchSummary again = finish(spec);
  BOOST_TEST(again.was_finished);
  BOOST_TEST(again.model.description["signed_after"].integer() == 2);
  BOOST_TEST(step->applied == 1);
}

BOOST_AUTO_TEST_CASE(a_lost_model_is_finished_again) {
  const Spec spec = spec_for("amount", networks);
  finish(spec);
  const std::string whole = read("run/model.adanet");
  write("run/model.adanet", "damaged");
  finish(spec);
  BOOST_CHECK(read("run/model.adanet") == whole);
}

BOOST_AUTO_TEST_CASE(another_model_in_the_folder_is_neither_taken_for_the_runs_nor_replaced) {
  const Spec spec = spec_for("amount", networks);
  const Model own = finish(spec).model;
  Model other = own;
  other.description = Setting::Map{{"note", "mine"}};
  save_model(other, path("run/model.adanet"));
  BOOST_CHECK(serialize_model(finish(spec).model) == serialize_model(own));
  BOOST_CHECK(load_model(path("run")).description == other.description);
}

BOOST_AUTO_TEST_CASE(the_time_that_a_step_needs_is_kept_back_from_the_search) {
  Spec spec = spec_for("amount", networks);
  spec.search.time_limit = 1000;
  step->seconds = 1000;
  const SearchSummary summary = finish(spec);
  BOOST_TEST(summary.iterations == 0U);
  BOOST_CHECK(summary.end == SearchEnd::time_limit);
  BOOST_TEST(step->applied == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
