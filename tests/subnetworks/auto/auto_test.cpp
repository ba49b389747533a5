#include "subnetworks/auto/auto.h"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "adanet/options/declare.h"
#include "subnetworks/auto/families/learner_family.h"
#include "subnetworks/networks/dnn.h"
#include "subnetworks/networks/linear.h"

namespace adanet::testing {
namespace {

/// A search of a minute on two threads, whose candidates report what a test says instead of training.
struct Planning {
  DataShape data{.training_rows = 7000, .heldout_rows = 1000, .folds = 8, .numeric_columns = 10};
  Budget budget{.time = Budget::Time{.seconds = 60, .seconds_left = 60, .threads = 2}};
  std::vector<Report> reports;
  std::vector<double> losses;
  FrozenEnsemble ensemble;
  automatic::Families families = automatic::built_in_families();

  Builders generate() const {
    return Auto(families).generate({.previous_ensemble = ensemble,
                                    .iteration = losses.size(),
                                    .all_reports = reports,
                                    .ensemble_losses = losses,
                                    .data = data,
                                    .budget = budget});
  }

  /// Each candidate was at its best after 100 steps of 200.
  Builders iterate(double loss = 1) {
    const Builders builders = generate();
    for (const auto& builder : builders) {
      reports.push_back({.name = builder->name(),
                         .iteration_number = losses.size(),
                         .hparams = builder->hparams(),
                         .metrics = {{"average_loss", 1, Direction::lower}},
                         .steps = 200,
                         .best_steps = 100,
                         .stop_reason = "patience",
                         .seconds = 1});
    }
    losses.push_back(loss);
    return builders;
  }

  /// Makes the named candidate of the first iteration the whole ensemble.
  Report& lean_on(const std::string& name) {
    ensemble = {.members = {std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{.name = "t0_" + name})},
                .mixture = {.weights = {1}}};
    return *std::ranges::find(reports, name, &Report::name);
  }

  void use_few_rows() { data = {.training_rows = 700, .heldout_rows = 100, .folds = 8, .numeric_columns = 10}; }
};

Setting options_of(const std::shared_ptr<const Builder>& builder) { return learner_of(builder->hparams()); }

std::vector<std::string> types_of(const Builders& builders) {
  std::vector<std::string> types;
  for (const auto& builder : builders) types.push_back(options_of(builder)["type"].text());
  return types;
}

/// All that it takes to add a learner.
class Lines final : public automatic::LearnerFamily<Linear, LinearOptions> {
 public:
  std::string_view type() const override { return "linear"; }
  std::vector<automatic::Recipe> portfolio(const automatic::Standing& standing) const override {
    return {recipe(15, {.name = "line"}, nullptr, standing)};
  }

 private:
  void mutate(LinearOptions& options, const DataShape& /*data*/, automatic::Mutation& mutation) const override {
    mutation.redraw(options.training.batch_size, {32, 64});
  }
  void fit_to_budget(LinearOptions& options, const automatic::Trial* /*like*/, const DataShape& /*data*/,
                     const automatic::JobBudget& budget) const override {
    budget.limit(options.training.stopping, 77);
  }
};

BOOST_FIXTURE_TEST_SUITE(auto_generator, Planning)

BOOST_AUTO_TEST_CASE(it_starts_with_boosting_and_a_network_however_short_the_time) {
  const std::vector<std::string> expected{"boosted_trees", "dnn"};
  BOOST_TEST(types_of(generate()) == expected);
  budget.time = {.seconds = 0.01, .seconds_left = 0.01, .threads = 2};
  BOOST_TEST(types_of(generate()) == expected);
}

BOOST_AUTO_TEST_CASE(features_are_derived_unless_time_is_short_or_the_spec_forbids_it) {
  const auto derives = [](const auto& builder) { return builder->hparams()["type"].text() == DerivedFeatures::type; };
  BOOST_TEST(std::ranges::all_of(generate(), derives));
  const Auto forbidden({.derive_features = false}, Registry());
  BOOST_TEST(std::ranges::none_of(forbidden.generate({.previous_ensemble = ensemble, .data = data, .budget = budget}),
                                  derives));
  budget.time = {.seconds = 0.5, .seconds_left = 0.5, .threads = 2};
  BOOST_TEST(std::ranges::none_of(generate(), derives));
}

BOOST_AUTO_TEST_CASE(many_classes_start_with_networks) {
  data.logits_dimension = 26;
  BOOST_TEST(types_of(generate()) == (std::vector<std::string>{"dnn", "dnn"}));
}

BOOST_AUTO_TEST_CASE(trees_for_many_classes_are_kept_to_a_modest_size) {
  data.logits_dimension = 100;
  budget.time = {.seconds = 3600, .seconds_left = 3600, .threads = 2};
  for (int i = 0; i < 10; ++i) iterate();
  int checked = 0;
  for (const Report& report : reports) {
    const Setting& options = learner_of(report.hparams);
    if (options["leaves"].is_null()) continue;
    BOOST_TEST(options["leaves"].number() * options["max_steps"].number() * 8 * 100 * 4 < 30e6);
    ++checked;
  }
  BOOST_TEST(checked >= 2);
}

BOOST_AUTO_TEST_CASE(a_small_table_replays_each_rehearsal_once_up_to_its_best_step) {
  use_few_rows();
  const Builders rehearsals = iterate();
  const Builders next = iterate();
  for (const auto& rehearsal : rehearsals) {
    BOOST_TEST(!options_of(rehearsal)["restore_best"].flag());
    const auto replay = std::ranges::find(next, rehearsal->name() + "_replay", &Builder::name);
    BOOST_REQUIRE(replay != next.end());
    BOOST_TEST(options_of(*replay)["max_steps"].number() == 100);
    BOOST_TEST(options_of(*replay)["patience"].number() == 0);
  }
  for (const auto& builder : iterate()) BOOST_TEST(!builder->name().ends_with("_replay_replay"));
}

BOOST_AUTO_TEST_CASE(a_replayed_network_follows_its_rehearsals_learning_rates) {
  use_few_rows();
  iterate();
  iterate();
  const auto factor = [&](const char* name, double step) {
    const auto options = from_setting<DnnOptions>(learner_of(std::ranges::find(reports, name, &Report::name)->hparams));
    const auto steps = static_cast<double>(options.training.stopping.max_steps.value_or(0));
    return std::get<AdamW>(options.training.optimizer).schedule.factor(step / steps);
  };
  for (const double step : {40, 70, 99})
    BOOST_TEST(std::abs(factor("derived_dnn_replay", step) - factor("derived_dnn", step)) < 1e-6);
}

BOOST_AUTO_TEST_CASE(a_large_table_or_a_search_of_few_iterations_has_no_rehearsals) {
  for (const auto& builder : generate()) BOOST_TEST(options_of(builder)["restore_best"].flag());
  use_few_rows();
  budget = {.iterations = 1};
  for (const auto& builder : generate()) BOOST_TEST(options_of(builder)["restore_best"].flag());
}

BOOST_AUTO_TEST_CASE(a_new_family_takes_its_place_in_the_portfolio_and_is_varied) {
  families.push_back(&automatic::the_family<Lines>());
  BOOST_TEST(types_of(iterate()) == (std::vector<std::string>{"boosted_trees", "linear"}));
  BOOST_TEST(lean_on("line").hparams["max_steps"].integer() == 77);
  for (int i = 1; i < 18; ++i) iterate(1 - 0.01 * i);
  const auto is_variation = [](const Report& report) { return report.name.starts_with("linear_"); };
  BOOST_TEST(std::ranges::count_if(reports, is_variation) > 6);
}

BOOST_AUTO_TEST_CASE(a_member_of_a_family_that_it_does_not_know_is_never_varied) {
  iterate();
  lean_on("derived_dnn").hparams = with_type("of_a_later_release");
  for (int i = 1; i < 18; ++i) {
    for (const auto& builder : iterate(1 - 0.01 * i)) BOOST_TEST(!builder->name().starts_with("of_a_later"));
  }
}

BOOST_AUTO_TEST_CASE(late_in_the_search_a_heavy_member_that_time_held_back_gets_most_of_the_rest) {
  iterate();
  Report& member = lean_on("derived_dnn");
  member.seconds = 5;
  budget.time = {.seconds = 60, .seconds_left = 20, .threads = 2};
  BOOST_TEST(generate().front()->name() != "dnn_2");  // It had peaked, so the portfolio goes on.
  member.stop_reason = "deadline";
  member.best_steps = member.steps;
  const auto longer = generate().front();
  BOOST_TEST(longer->name() == "dnn_2");
  BOOST_TEST(options_of(longer)["max_steps"].integer() > 3 * member.steps);
}

BOOST_AUTO_TEST_CASE(it_goes_on_while_the_loss_falls_and_ends_when_it_stalls) {
  for (int i = 0; i < 20; ++i) BOOST_REQUIRE(!iterate(1 - 0.01 * i).empty());
  for (int i = 0; i < 25; ++i) losses.push_back(losses.back());
  BOOST_TEST(generate().empty());
}

BOOST_AUTO_TEST_CASE(a_gain_that_counts_on_many_rows_is_luck_on_few) {
  data.task = Task::binary;
  for (int i = 0; i < 14; ++i) iterate(0.5 - 0.0001 * i);
  BOOST_TEST(!generate().empty());  // 12 iterations gained 0.0012 on each of 8,000 rows
  use_few_rows();
  data.task = Task::binary;
  BOOST_TEST(generate().empty());  // and here on 800
}

BOOST_AUTO_TEST_CASE(it_advises_a_convolutional_network_only_for_images) {
  BOOST_TEST(Auto().advice({}).empty());
  BOOST_TEST(Auto().advice({.schema = {.image = ImageShape{2, 2, 1}}}).at(0).find("cnn") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(a_long_table_gets_a_quick_model_and_more_rows_as_time_allows, Planning) {
  data = {.training_rows = 5'000'000, .heldout_rows = 50'000, .numeric_columns = 30, .rows = 5'050'000};
  const Builders first = iterate();
  BOOST_TEST(first[0]->name() == "quick_boosted_trees");
  BOOST_TEST(first[0]->most_rows().value_or(SIZE_MAX) < 200'000U);
  BOOST_TEST(!first[1]->most_rows());

  lean_on("quick_boosted_trees");
  budget.time = {.seconds = 60, .seconds_left = 30, .threads = 2};
  const std::size_t later = generate().front()->most_rows().value_or(SIZE_MAX);
  BOOST_TEST(later > 1'000'000U);
  BOOST_TEST(later < 4'000'000U);
  budget.time = {.seconds = 1200, .seconds_left = 600, .threads = 2};
  BOOST_TEST(!generate().front()->most_rows());
}

BOOST_FIXTURE_TEST_CASE(a_wide_table_is_screened_only_if_that_clearly_helps, Planning) {
  data = {.training_rows = 1500, .heldout_rows = 500, .folds = 4, .numeric_columns = 5000, .rows = 2000};
  const Builders first = iterate();
  BOOST_TEST(first[0]->name().starts_with("screened_"));
  BOOST_TEST(!first[1]->name().starts_with("screened_"));
  reports[0].metrics[0].value = 0.99;
  BOOST_TEST(!generate().front()->name().starts_with("screened_"));
  reports[0].metrics[0].value = 0.9;
  BOOST_TEST(generate().front()->name().starts_with("screened_"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
