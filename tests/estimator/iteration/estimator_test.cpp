#include <boost/test/unit_test.hpp>
#include <numeric>

#include "adanet/machine/threads.h"
#include "ensemble/complexity_regularized.h"
#include "ensemble/strategies.h"
#include "estimator/iteration/assemble.h"
#include "estimator/iteration/estimator.h"
#include "tests/ensemble/members.h"
#include "tests/estimator/warnings.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/numbers.h"
#include "tests/support/problems.h"
#include "tests/support/scripted.h"

namespace adanet::testing {
namespace {

using Names = std::vector<std::string>;
using Plan = std::vector<std::vector<Script>>;

/// Proposes the plan's candidates, iteration by iteration, and keeps the reports that it was last shown.
class Planned final : public Generator {
 public:
  Planned(Plan plan, std::vector<Report>& shown) : plan_(std::move(plan)), shown_(shown) {}

  Builders generate(const GeneratorContext& context) const override {
    shown_.assign(context.all_reports.begin(), context.all_reports.end());
    Builders builders;
    if (context.iteration == plan_.size()) return builders;
    for (const Script& script : plan_[context.iteration]) builders.push_back(scripted(script));
    return builders;
  }

 private:
  Plan plan_;
  std::vector<Report>& shown_;
};

struct Searching {
  Problem problem = sum_problem(300, 3);
  SearchSpec settings;
  ComplexityRegularizedOptions mixing{.name = "mix"};
  std::shared_ptr<const Strategy> strategy = std::make_shared<GrowStrategy>();
  Warnings warnings;
  std::vector<Report> shown;
  SearchState state;

  SearchEnd run(const Plan& plan) {
    Estimator estimator(
        problem,
        {std::make_shared<Planned>(plan, shown), {strategy}, {std::make_shared<ComplexityRegularized>(mixing)}},
        settings, 0, warnings);
    std::optional<SearchEnd> end;
    state = estimator.initialize();
    with_threads(2, [&] {
      while (!end) end = estimator.next(state);
    });
    return end.value();
  }

  Names members() const {
    Names names;
    for (const Member& member : state.best.ensemble.members) names.push_back(member->name);
    return names;
  }

  double score(const char* metric) const { return find_score(state.best.scores, metric).value; }
};

// The truth is x₀ + x₁.
const Script first{.name = "first", .coefficients = {1, 0, 0}};
const Script second{.name = "second", .coefficients = {0, 1, 0}};
const Script most{.name = "most", .coefficients = {1, 0.5, 0}};
const Script useless{.name = "useless", .coefficients = {0, 0, 1}};
const Script exact{.name = "exact"};

/// Perfect, except that its second fold throws.
template <class Error>
Script throwing(const std::string& name, const Error& error) {
  return {.name = name, .on_step = [error](const Script::Step& step) { return step.fold == 1 ? throw error : 0.0; }};
}

BOOST_AUTO_TEST_SUITE(iterations)

BOOST_FIXTURE_TEST_CASE(each_iteration_adds_the_candidate_that_helps_most, Searching) {
  BOOST_CHECK(run({{useless, first}, {useless, second}}) == SearchEnd::no_candidates);
  BOOST_CHECK((members() == Names{"t0_first", "t1_second"}));
  BOOST_TEST(state.best.ensemble.name == "t1_second_grow_mix");
  BOOST_TEST(near(strengths(state.best.ensemble.mixture), {1, 1}, 0.02));
  BOOST_TEST(near(score("rmse"), 0.1, 0.01));
  BOOST_TEST(state.iterations[1].leaderboard[0].name == "t0_first_grow_mix");
  BOOST_TEST(state.iterations[1].selection.index == 2);
}

BOOST_FIXTURE_TEST_CASE(identical_builders_give_one_member_or_three_with_force_grow, Searching) {
  mixing.learn = false;
  run({{most}, {most}, {most}});
  BOOST_TEST(members().size() == 1);
  settings.force_grow = true;
  run({{most}, {most}, {most}});
  BOOST_TEST(members().size() == 3);
}

BOOST_FIXTURE_TEST_CASE(the_global_step_advances_by_the_mean_of_the_candidates_steps, Searching) {
  settings.max_iteration_steps = 100;
  run({{first, {.exhausted_after = 1}}, {first}});
  BOOST_TEST(state.iterations[0].global_step == 50);
  BOOST_TEST(state.iterations[1].global_step == 150);
}

BOOST_FIXTURE_TEST_CASE(the_penalty_prefers_a_simpler_candidate_and_stays_out_of_the_loss, Searching) {
  const Plan plan{
      {{.name = "complex", .complexity = 9}, {.name = "simple", .coefficients = {1, 0.9F, 0}, .complexity = 1}}};
  run(plan);
  BOOST_CHECK(members() == Names{"t0_complex"});
  mixing.lambda = 0.01;
  run(plan);
  BOOST_CHECK(members() == Names{"t0_simple"});
  BOOST_TEST(near(score("adanet_loss") - score("loss"), 0.01 * state.best.ensemble.mixture.weights[0].strength()));
  settings.evaluator.metric = "r2";
  run(plan);
  BOOST_CHECK(members() == Names{"t0_complex"});
}

BOOST_FIXTURE_TEST_CASE(solo_replaces_the_earlier_members, Searching) {
  strategy = std::make_shared<SoloStrategy>();
  run({{first}, {most}, {second}});
  BOOST_CHECK(members() == Names{"t1_most"});
}

BOOST_FIXTURE_TEST_CASE(library_gives_weight_to_an_earlier_loser_once_it_helps, Searching) {
  // The loser errs along x₂, as the winner does, until a later candidate errs the other way.
  const Plan plan{{{.name = "winner", .coefficients = {1, 0.7F, 0.1F}}, {.name = "loser", .coefficients = {1, 0, 2}}},
                  {{.name = "opposite", .coefficients = {0, 1, -2}}}};
  run(plan);
  BOOST_CHECK((members() == Names{"t0_winner", "t1_opposite"}));
  const double without_the_loser = score("loss");

  strategy = std::make_shared<LibraryStrategy>();
  run(plan);
  BOOST_TEST(!state.reports.at(1).included_in_final_ensemble);
  BOOST_TEST(state.best.ensemble.weight_of("t0_loser").value_or(0) > 0.1);
  BOOST_TEST(score("loss") < without_the_loser / 2);
}

BOOST_FIXTURE_TEST_CASE(weights_are_validated_on_rows_that_they_were_not_fitted_on, Searching) {
  // Fitted and validated on the same rows, a further member could only lower the loss.
  mixing.nonnegative = false;
  settings.force_grow = true;
  run({{first}, {second}});
  const double cross_fitted = score("loss");
  const auto& [name, chosen, mixture] = state.best.ensemble;
  Matrix logits(300, 1);
  mix(chosen, mixture, 0, logits);
  const Labels labels = gather_labels(problem.data, problem.splits.scored_rows());
  BOOST_TEST(cross_fitted > 1.001 * problem.head->mean_loss({logits, labels.values}));
}

BOOST_FIXTURE_TEST_CASE(a_generator_sees_what_became_of_earlier_candidates, Searching) {
  run({{useless, exact, throwing("broken", std::runtime_error("no luck"))}});
  BOOST_REQUIRE(shown.size() == 3);
  BOOST_TEST(!shown[0].included_in_final_ensemble);
  BOOST_TEST(shown[1].included_in_final_ensemble);
  BOOST_TEST(near(find_score(shown[1].metrics, "rmse").value, 0.1, 0.01));
  BOOST_TEST(!shown[1].seconds.has_value());
  BOOST_TEST(shown[2].failure == "no luck");
}

BOOST_FIXTURE_TEST_CASE(a_candidate_that_throws_or_diverges_loses_only_itself, Searching) {
  const Script diverging{.name = "diverging", .on_step = [](const Script::Step& /*step*/) { return not_a_number; }};
  run({{throwing("broken", std::runtime_error("no luck")), throwing("odd", 7), diverging, first},
       {diverging},
       {second}});
  BOOST_CHECK((members() == Names{"t0_first", "t2_second"}));
  BOOST_TEST(mentions(warnings.text, {"t0_broken is disqualified: no luck", "t0_odd is disqualified",
                                      "t1_diverging is disqualified: it diverged"}));
}

BOOST_FIXTURE_TEST_CASE(the_search_fails_when_every_candidate_has, Searching) {
  const Plan plan{{throwing("one", std::runtime_error("this")), throwing("two", std::logic_error("that"))}};
  BOOST_TEST(refuses<std::runtime_error>([&] { run(plan); }, {"every candidate failed", "one: this", "two: that"}));
}

BOOST_FIXTURE_TEST_CASE(a_candidate_with_an_unfinished_fold_is_never_ranked, Searching) {
  run({{throwing("slow", OutOfTime()), useless}});
  BOOST_CHECK(members() == Names{"t0_useless"});
  BOOST_TEST(std::isnan(state.iterations[0].leaderboard.at(0).scores.front().value));
  BOOST_TEST(mentions(state.reports.at(0).failure, {"time ran out"}));
}

BOOST_FIXTURE_TEST_CASE(with_no_finished_candidate_the_model_is_the_mean, Searching) {
  BOOST_CHECK(run({{throwing("slow", OutOfTime())}}) == SearchEnd::time_limit);
  const auto labels = problem.data.labels.flat();
  const double mean = std::accumulate(labels.begin(), labels.end(), 0.0) / 300;
  BOOST_TEST(
      near(graph_predictions(assemble_model(problem, state.best.ensemble, state), Matrix{{1, 2, 3}, {4, 5, 6}}).flat(),
           {mean, mean}));
}

BOOST_FIXTURE_TEST_CASE(a_candidate_over_the_memory_limit_is_skipped, Searching) {
  settings.memory_limit = 100;
  run({{{.name = "huge", .job_bytes = 200'000'000}, {.name = "small", .coefficients = {1, 0, 0}, .job_bytes = 1000}}});
  BOOST_CHECK(members() == Names{"t0_small"});
  BOOST_TEST(mentions(warnings.text, {"t0_huge is skipped", "search.memory_limit"}));
}

BOOST_FIXTURE_TEST_CASE(a_memory_limit_that_no_candidate_meets_is_bad_input, Searching) {
  settings.memory_limit = 100;
  BOOST_TEST(refuses([&] { run({{{.name = "huge", .job_bytes = 200'000'000}}}); }, {"huge", "search.memory_limit"}));
}

BOOST_FIXTURE_TEST_CASE(the_search_ends_at_its_iterations_or_its_patience, Searching) {
  mixing.learn = false;
  const Plan plan{{first}, {useless}, {exact}, {useless}, {useless}, {exact}};
  settings.patience = 2;
  BOOST_CHECK(run(plan) == SearchEnd::no_gain);
  BOOST_TEST(state.iterations.size() == 5);
  settings.max_iterations = 2;
  BOOST_CHECK(run(plan) == SearchEnd::max_iterations);
  BOOST_TEST(state.iterations.size() == 2);
}

BOOST_FIXTURE_TEST_CASE(no_candidates_repeated_names_or_an_unusable_metric_are_errors, Searching) {
  BOOST_TEST(refuses([&] { run({}); }, {"no candidates"}));
  BOOST_TEST(refuses([&] { run({{first, first}}); }, {"duplicate", "'first'"}));
  settings.evaluator.metric = "label/mean";
  BOOST_TEST(refuses([&] { run({{first}}); }, {"search.evaluator.metric", "label/mean"}));
}

BOOST_FIXTURE_TEST_CASE(a_metric_that_the_rows_do_not_define_is_refused_before_training, Searching) {
  std::ranges::fill(problem.data.labels.flat(), 1.F);
  settings.evaluator.metric = "r2";
  BOOST_TEST(refuses([&] { run({{throwing("trained", std::runtime_error("too late"))}}); }, {"r2", "not defined"}));
}

BOOST_FIXTURE_TEST_CASE(the_saved_model_averages_folds_mixes_members_and_leaves_out_zeros, Searching) {
  const Script by_fold{.name = "by_fold", .coefficients = {0, 0, 0}, .on_step = [](const Script::Step& step) {
                         return step.coefficients[0] = 0.9F + 0.1F * static_cast<float>(step.fold);
                       }};
  mixing.use_bias = true;
  mixing.lambda = 1;
  strategy = std::make_shared<AllStrategy>();
  run({{by_fold, second, {.name = "dear", .complexity = 100}}});
  const std::vector<double> weights = strengths(state.best.ensemble.mixture);
  const std::vector<double>& bias = state.best.ensemble.mixture.bias;
  BOOST_REQUIRE(weights.at(2) == 0);

  const Model model = assemble_model(problem, state.best.ensemble, state);
  BOOST_TEST(near(graph_predictions(model, Matrix{{2, 3, 5}}).flat(), {2 * weights[0] + 3 * weights[1] + bias[0]}));
  BOOST_TEST(model.description["architecture"].text() == "| by_fold | second |");
  BOOST_CHECK(
      std::ranges::none_of(model.graph.nodes(), [](const Node& node) { return node.name.starts_with("t0_dear"); }));
}

BOOST_FIXTURE_TEST_CASE(a_replay_takes_the_listed_entries_and_trains_nothing_else, Searching) {
  const std::vector<Script> builders{{.name = "dnn"}, {.name = "dnn2"}, {.name = "dnn3", .coefficients = {0, 0, 1}}};
  settings.replay = {2, 3, 1, 0};
  run({builders, builders, builders, builders});
  BOOST_CHECK((members() == Names{"t0_dnn3", "t1_dnn3", "t2_dnn"}));
  BOOST_TEST(state.reports.size() == 3);
  settings.replay = {3};
  BOOST_TEST(refuses([&] { run({builders}); }, {"search.replay", "no entry 3"}));
}

BOOST_FIXTURE_TEST_CASE(a_candidate_that_fails_keeps_its_place_so_that_a_replay_finds_the_same_winner, Searching) {
  const Plan plan{{throwing("broken", std::runtime_error("no luck")), useless, exact}};
  run(plan);
  settings.replay = {state.iterations.at(0).selection.index};
  run(plan);
  BOOST_CHECK(members() == Names{"t0_exact"});
}

BOOST_FIXTURE_TEST_CASE(a_generator_is_told_of_the_speed_limit, Searching) {
  struct Curious final : Generator {
    mutable std::optional<double> limit;

    Builders generate(const GeneratorContext& context) const override {
      limit = context.budget.max_predict_microseconds;
      return {scripted({})};
    }
  };
  const auto generator = std::make_shared<Curious>();
  settings.max_predict_microseconds = 7;
  const Estimator estimator(problem, {generator, {strategy}, {std::make_shared<ComplexityRegularized>(mixing)}},
                            settings, 0, warnings);
  state = estimator.initialize();
  estimator.next(state);
  BOOST_TEST(generator->limit.value_or(0) == 7);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
