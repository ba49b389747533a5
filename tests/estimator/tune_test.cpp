#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/options/json.h"
#include "subnetworks/job/job.h"
#include "subnetworks/spaces/trial_builder.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"
#include "tests/support/scripted.h"

namespace adanet::testing {
namespace {

const std::string tuned_trees = R"(validation: {folds: 4}
generator:
  type: tune
  trials: 16
  candidates: [{type: boosted_trees, max_steps: 20, learning_rate: {log_uniform: [0.001, 0.5]}, leaves: {integer: [2, 9]}}]
)";

struct Tuning : Runs {
  Setting::List reports() const { return parse_json(read("run/reports.json"))["reports"].items(); }

  Verdict refuses_candidate(const std::string& options, std::initializer_list<std::string_view> parts) const {
    return refuses(
        [&] { spec_for("amount", "generator:\n  type: tune\n  candidates:\n    - type: dnn\n      " + options); },
        parts);
  }

  /// Lets a generator try candidates whose loss is a formula of their options, and returns their reports.
  std::vector<Report> simulate(const std::string& yaml, std::uint64_t seed,
                               const std::function<double(const Setting&)>& loss) const {
    const auto generator = registry.make(Choice<Generator>{parse_yaml(yaml, "spec")});
    const FrozenEnsemble none;
    std::vector<Report> all;
    for (std::size_t iteration = 0; iteration < 20; ++iteration) {
      const Builders builders = generator->generate({.previous_ensemble = none,
                                                     .iteration = iteration,
                                                     .all_reports = all,
                                                     .data = {.training_rows = 5000, .numeric_columns = 5},
                                                     .seed = seed});
      for (const auto& builder : builders) {
        all.push_back({.name = builder->name(),
                       .iteration_number = iteration,
                       .hparams = builder->hparams(),
                       .metrics = {{average_loss_metric, loss(builder->hparams())}}});
      }
    }
    return all;
  }
};

BOOST_FIXTURE_TEST_SUITE(tuning, Tuning)

BOOST_AUTO_TEST_CASE(a_range_that_the_option_does_not_allow_is_refused_with_its_line) {
  BOOST_TEST(refuses_candidate("dropout: {uniform: [0, 1]}", {"spec:5:", "dropout", "below 1", "'1'"}));
  BOOST_TEST(refuses_candidate("dropout: {choice: [0.1,\n        7]}", {"spec:6:", "'7'"}));
  BOOST_TEST(refuses_candidate("hidden: [8, {integer: [0, 9]}]", {"spec:5:", "hidden[1]", "from 1"}));
  BOOST_TEST(refuses_candidate("batch_size: {integer: [1.5, 9]}", {"whole number"}));
  BOOST_TEST(refuses_candidate("dropout: {log_uniform: [0, 0.5]}", {"above 0"}));
  BOOST_TEST(refuses_candidate("dropout: {uniform: [0.5, 0.1]}", {"low end"}));
  BOOST_TEST(refuses_candidate("dropout: {uniform: 0.5}", {"two numbers"}));
  BOOST_TEST(refuses_candidate("activation: {uniform: [0, 1]}", {"use `choice`"}));
  BOOST_TEST(refuses_candidate("activation: {choice: []}", {"at least one"}));
  BOOST_TEST(
      refuses_candidate("optimizer: {choice: [sgd, {learning_rate: {uniform: [-1, 1]}}]}", {"learning_rate", "'-1'"}));
  BOOST_TEST(
      refuses([&] { spec_for("amount", "generator: {type: pool, candidates: [{type: dnn, dropout: {choice: [0]}}]}"); },
              {"only the `candidates` of `tune` and `auto`"}));
}

BOOST_AUTO_TEST_CASE(it_gets_nearer_the_best_options_than_random_trials_do) {
  const auto bowl = [](const Setting& options) {
    return std::pow(std::log10(options["learning_rate"].number()) + 2.5, 2) / 16 +
           std::pow(options["row_fraction"].number() - 0.8, 2) +
           std::pow(options["column_fraction"].number() - 0.2, 2) + (options["random_thresholds"].flag() ? 0 : 0.1);
  };
  const auto mean_best = [&](int random_trials) {
    double total = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      double best = 1;
      for (const Report& report : simulate("{type: tune, random_trials: " + std::to_string(random_trials) + R"(,
          candidates: [{type: boosted_trees, learning_rate: {log_uniform: [0.0001, 1]}, row_fraction: {uniform: [0.01, 1]},
                        column_fraction: {uniform: [0.01, 1]}, random_thresholds: {choice: [false, true]}}]})",
                                           seed, bowl))
        best = std::min(best, bowl(report.hparams));
      total += best / 6;
    }
    return total;
  };
  BOOST_TEST(mean_best(6) < 0.5 * mean_best(1000));
}

BOOST_AUTO_TEST_CASE(a_space_of_choices_is_tried_once_over_and_then_ends) {
  std::multiset<std::string> tried;
  for (const Report& report : simulate("{type: tune, candidates: [linear, {type: dnn, hidden: {choice: [4, [4, 4]]}, "
                                       "dropout: {choice: [0, 0.1]}}]}",
                                       0, [](const Setting&) { return 1; }))
    tried.insert(report.hparams["hidden"].to_string() + report.hparams["dropout"].to_string());
  BOOST_TEST(tried.size() == 5);
  BOOST_TEST(std::set(tried.begin(), tried.end()).size() == 5);
}

BOOST_AUTO_TEST_CASE(auto_varies_a_candidates_ranges_or_else_what_was_left_unset) {
  const auto values_of = [&](const std::string& candidate, const char* option) {
    std::set<double> values;
    for (const Report& report :
         simulate("{type: auto, families: [], candidates: [" + candidate + "]}", 0, [](const Setting&) { return 1; }))
      values.insert(report.hparams[option].number());
    return values;
  };
  const std::string ranged = "{type: boosted_trees, leaves: {integer: [3, 7]}}";
  BOOST_CHECK((values_of(ranged, "leaves") == std::set<double>{3, 4, 5, 6, 7}));
  BOOST_TEST(values_of(ranged, "learning_rate").size() == 1);
  const std::string plain = "{type: boosted_trees, leaves: 31}";
  BOOST_TEST(values_of(plain, "leaves").size() == 1);
  BOOST_TEST(values_of(plain, "patience").size() == 1);
  BOOST_TEST(values_of(plain, "learning_rate").size() > 5);
}

BOOST_AUTO_TEST_CASE(auto_keeps_to_the_families_that_are_named_however_short_the_time) {
  run(spec_for("amount",
               "generator: {type: auto, families: [forest], derive_features: false}\nsearch: {max_iterations: 2, "
               "max_iteration_steps: 3}"));
  BOOST_TEST(reports().size() > 1);
  for (const Setting& report : reports()) BOOST_TEST(report["hparams"]["type"].text() == "forest");
  const FrozenEnsemble none;
  const auto forests = registry.make(spec_for("amount", "generator: {type: auto, families: forest}").generator);
  BOOST_TEST(!forests
                  ->generate({.previous_ensemble = none,
                              .data = {.training_rows = 10'000'000, .numeric_columns = 5},
                              .budget = {Budget::Time{1, 1}}})
                  .empty());
  BOOST_TEST(
      refuses([&] { spec_for("amount", "generator: {type: auto, families: [forrest]}"); }, {"spec:1:", "forest"}));
  BOOST_TEST(refuses([&] { spec_for("amount", "generator: {type: auto, families: []}"); }, {"needs `candidates`"}));
}

BOOST_AUTO_TEST_CASE(a_poor_trial_trains_on_one_fold_and_raises_no_warning) {
  run(spec_for("amount", tuned_trees));
  int dropped = 0;
  for (const Setting& report : reports()) {
    if (report["attributes"]["failure"].is_null()) continue;
    ++dropped;
    BOOST_TEST(mentions(report["attributes"]["failure"].text(), {"dropped after its first fold"}));
  }
  BOOST_TEST(dropped > 0);
  BOOST_TEST(warnings.text.empty());
  BOOST_TEST(mentions(read("run/report.html"), {"Options tried", "against learning_rate", "against leaves"}));

  run(spec_for("amount", tuned_trees + "  prune: false"));
  for (const Setting& report : reports()) BOOST_TEST(report["attributes"]["failure"].is_null());
}

BOOST_AUTO_TEST_CASE(slow_trials_are_held_to_the_few_before_them) {
  const auto generator = registry.make(spec_for("amount", tuned_trees).generator);
  const FrozenEnsemble none;
  const std::vector<Report> two{{.metrics = {{average_loss_metric, 1}}, .first_fold_loss = 0.5},
                                {.metrics = {{average_loss_metric, 1}}, .first_fold_loss = 0.25}};
  const auto mark_with = [&](double seconds_left) {
    const Builders builders = generator->generate(
        {.previous_ensemble = none, .all_reports = two, .budget = {Budget::Time{60, seconds_left}}});
    return builders.at(0)->loss_to_beat();
  };
  BOOST_TEST(!mark_with(55).has_value());
  BOOST_CHECK(mark_with(30) == 0.25);
}

BOOST_AUTO_TEST_CASE(a_first_fold_stops_once_it_could_not_catch_up_and_no_sooner) {
  const Problem problem = sum_problem(400, 1);
  const FrozenEnsemble none;
  const auto steps_taken = [&](float progress_in_a_step) {
    const auto learn = [=](const Script::Step& step) {
      step.coefficients[0] = step.coefficients[1] += progress_in_a_step;
      return 0.0;
    };
    const auto builder = scripted({.coefficients = {0, 0, 0}, .stopping = {.max_steps = 80}, .on_step = learn});
    return run_job({*make_trial(builder, "trial", {}, {.loss_to_beat = 0.1}), problem, none}).steps;
  };
  BOOST_TEST(steps_taken(0.001F) == 20);
  BOOST_TEST(steps_taken(0.0125F) == 80);
}

BOOST_AUTO_TEST_CASE(the_seed_alone_decides_the_model_through_threads_and_resuming) {
  const std::string model = model_of(spec_for("amount", tuned_trees + "search: {threads: 1}"));
  BOOST_CHECK(model_of(spec_for("amount", tuned_trees + "search: {threads: 3}")) == model);
  run(spec_for("amount", tuned_trees + "search: {max_iterations: 4}"));
  search({spec_for("amount", tuned_trees), path("run")}, registry, warnings);
  BOOST_CHECK(read("run/model.adanet") == model);
  const Setting last_trial = reports().back()["hparams"];
  run(spec_for("amount", tuned_trees + "seed: 1"));
  BOOST_CHECK(reports().back()["hparams"] != last_trial);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
