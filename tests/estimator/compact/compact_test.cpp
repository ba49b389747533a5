#include "estimator/compact/compact.h"

#include <boost/test/unit_test.hpp>

#include "adanet/data/datasets/encoder.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/machine/threads.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "estimator/compact/lessons.h"
#include "estimator/compact/thinning.h"
#include "estimator/finish/evaluate_model.h"
#include "subnetworks/members/row_sketch.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

const std::string two_members = R"(generator:
  type: pool
  candidates:
    - {type: boosted_trees, max_steps: 600, patience: 0, learning_rate: 0.02, leaves: 6, min_leaf_rows: 5}
    - {type: dnn, hidden: [192, 192], max_steps: 100, optimizer: {learning_rate: 0.003}}
ensemblers: [mean]
validation: {folds: 3}
search: {max_iterations: 1, strategies: [all]}
)";

struct Compacting : Runs {
  std::string target;
  Model ensemble;
  Dataset training;
  CompactOptions options{.seconds = 0.3, .is_timed = false};

  Dataset rows_of(const std::string& file) const {
    Notices ignored;
    return read_dataset(FileSource(path(file)), ensemble.schema, ignored);
  }

  void train(const std::string& column) {
    target = column;
    ensemble = run(spec_for(target, two_members)).model;
    training = rows_of("train.csv");
  }

  Model compacted() const { return parse_model(serialize_model(compact(ensemble, training.features, options))); }

  double loss_on_new_rows(const Model& model) const {
    write("new.csv", sample_csv(target, 2000, 1));
    Notices ignored;
    return average_loss(evaluate(model, rows_of("new.csv"), registry, ignored));
  }

  double constant_loss() const { return ensemble.description["constant_metrics"][average_loss_metric].number(); }

  SearchSummary search_within(double microseconds) {
    Spec spec = spec_for(target, two_members);
    spec.search.max_predict_microseconds = microseconds;
    return run(spec);
  }
};

BOOST_FIXTURE_TEST_SUITE(compacting, Compacting)

BOOST_AUTO_TEST_CASE(a_student_is_small_and_fast_and_nearly_as_good_on_new_rows) {
  for (const char* column : {"amount", "flag", "kind"}) {
    BOOST_TEST_INFO_SCOPE(column);
    train(column);
    const Model student = compacted();
    BOOST_TEST(loss_on_new_rows(student) < 1.1 * loss_on_new_rows(ensemble));
    BOOST_TEST(serialize_model(student).size() < serialize_model(ensemble).size() / 4);
    BOOST_TEST(estimate_time(student, Pace()).alone < estimate_time(ensemble, Pace()).alone / 3);
  }
}

BOOST_AUTO_TEST_CASE(its_estimated_error_starts_from_the_held_out_one_and_not_from_what_the_ensemble_recalls) {
  const std::string memoriser =
      "{generator: {type: pool, candidates: [{type: forest, max_steps: 30}]}, ensemblers: [mean],"
      " validation: {folds: 3}, search: {max_iterations: 1}}";
  target = "coin";
  ensemble = run(spec_for(target, memoriser)).model;
  training = rows_of("train.csv");
  Notices ignored;
  const double recalled = average_loss(evaluate(ensemble, training, registry, ignored));
  const Model student = compacted();
  const double estimated = student.description["metrics"][average_loss_metric].number();
  BOOST_TEST(student.description["scored_on"].text() == "estimated");
  BOOST_TEST(estimated > ensemble.description["metrics"][average_loss_metric].number());
  BOOST_TEST(estimated > 0.95 * loss_on_new_rows(student));
  BOOST_TEST(recalled < 0.7 * estimated);

  ensemble.description.entry("scored_on") = "training";
  BOOST_TEST(compacted().description["metrics"].entries().empty());
}

BOOST_AUTO_TEST_CASE(a_student_of_few_rows_is_examined_on_others_or_gets_no_estimate) {
  train("amount");
  const ConstView rows = training.features;
  BOOST_TEST(compaction::RealRows(ensemble, rows, 1000, Random()).for_lessons.rows() == 400U);
  const compaction::RealRows half(ensemble, rows.slice(0, 200), 1000, Random());
  BOOST_TEST((half.for_lessons.rows() == 160 && half.for_the_exam.rows() == 40));
  BOOST_TEST(share_seen(half.for_lessons, half.for_the_exam, ensemble.schema) == 0);
  for (const std::size_t count : {1, 30})
    BOOST_TEST(compact(ensemble, rows.slice(0, count), options).description["metrics"].entries().empty());
}

BOOST_AUTO_TEST_CASE(without_a_clock_it_is_the_same_on_any_threads) {
  train("flag");
  options.seconds = 0.1;
  std::vector<std::string> files;
  for (const std::size_t threads : {1, 3})
    with_threads(threads, [&] { files.push_back(serialize_model(compacted())); });
  BOOST_CHECK(files[0] == files[1]);
}

BOOST_AUTO_TEST_CASE(an_interruption_ends_it) {
  train("flag");
  const std::atomic<bool> interrupt = true;
  options.interruptible = Deadline().unless(&interrupt);
  BOOST_CHECK_THROW(compacted(), Interrupted);
}

BOOST_AUTO_TEST_CASE(ever_tighter_limits_are_met_by_more_than_a_constant_until_nothing_can) {
  train("amount");
  for (const double microseconds : {0.4, 0.15, 0.08}) {
    BOOST_TEST_INFO_SCOPE(microseconds);
    options.limit = {microseconds, &Microseconds::in_batch};
    const Model model = compacted();
    BOOST_TEST(estimate_time(model, Pace()).in_batch <= microseconds);
    BOOST_TEST(loss_on_new_rows(model) < 0.25 * constant_loss());
  }
  options.limit = {1e-3};
  BOOST_TEST(compacted().members.empty());
  BOOST_TEST(near(loss_on_new_rows(compacted()), constant_loss(), 0.1));
  Notices ignored;
  BOOST_TEST(refuses([&] { compact_or_refuse(ensemble, training.features, options, ignored); },
                     {"within 0.001 microseconds"}));
}

BOOST_AUTO_TEST_CASE(a_limit_that_leaves_no_time_to_read_every_column_is_met_by_reading_a_few) {
  constexpr int columns = 60;
  Random random(1);
  std::string table = "amount";
  for (int column = 0; column < columns; ++column) table += ",x" + std::to_string(column);
  for (int row = 0; row < 200; ++row) {
    const std::uint64_t last = random.below(100);
    table += '\n' + std::to_string(last + random.below(20)) + ".5";
    for (int column = 1; column < columns; ++column) table += ',' + std::to_string(random.below(100));
    table += ',' + std::to_string(last);
  }
  const Spec spec = spec_for(
      "amount",
      "{generator: {type: pool, candidates: [boosted_trees]}, validation: {folds: 2}, search: {max_iterations: 1}}");
  write("train.csv", table + '\n');
  ensemble = run(spec).model;
  training = rows_of("train.csv");
  options.limit = {0.15, &Microseconds::in_batch};
  const Model model = compacted();
  BOOST_TEST(estimate_time(model, Pace()).in_batch <= 0.15);
  BOOST_TEST(std::ranges::count(features_read(model), true) < columns / 2);
  Notices ignored;
  BOOST_TEST(average_loss(evaluate(model, training, registry, ignored)) < 0.25 * constant_loss());
}

BOOST_AUTO_TEST_CASE(the_folds_of_an_ensemble_average_to_it) {
  train("kind");
  BOOST_REQUIRE(compaction::fold_count(ensemble) == 3);
  std::vector<double> mean(training.rows() * 3);
  for (std::size_t fold = 0; fold < 3; ++fold) {
    const Matrix logits = compaction::logits_of(compaction::one_fold_of(ensemble, fold), training.features);
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += logits.flat()[i] / 3;
  }
  BOOST_TEST(near(compaction::logits_of(ensemble, training.features).flat(), mean));
}

BOOST_AUTO_TEST_CASE(thinning_gives_up_folds_before_members_and_hands_on_a_lost_members_weight) {
  train("amount");
  const auto with_models = [&](std::size_t most) {
    return compaction::thinned(ensemble, [&](const Model& model) {
      return model.members.front().folds + (model.members.size() > 1 ? model.members.back().folds : 0) <= most;
    });
  };
  BOOST_TEST(with_models(4).value_or(Model()).members.size() == 2U);
  const Model last = with_models(1).value_or(Model());
  BOOST_TEST(last.members.at(0).weight == 1);
  const NodeId own = last.graph.network(last.members[0].name).output(logits_output);
  BOOST_TEST(near(compaction::logits_of(last, training.features).flat(),
                  doubles(predict(last.graph, own, training.features).flat())));
  BOOST_TEST(!with_models(0));
}

BOOST_AUTO_TEST_CASE(a_search_compacts_only_an_ensemble_that_is_over_its_limit) {
  train("amount");
  const double whole = estimate_time(ensemble, Pace()).in_batch;
  BOOST_CHECK(serialize_model(search_within(2 * whole).model) == serialize_model(ensemble));

  // No member is as fast as this alone.
  search_within(whole / 20);
  const Model saved = load_model(path("run"));
  BOOST_TEST(estimate_time(saved, Pace()).in_batch <= whole / 20);
  BOOST_TEST(loss_on_new_rows(saved) < 1.5 * loss_on_new_rows(ensemble));
  BOOST_TEST(mentions(read("run/report.html"), {"was compacted"}));
  BOOST_TEST(mentions(read("run/lineage.json"), {"compacted/rmse"}));
  BOOST_TEST(warnings.text.empty());

  BOOST_TEST(!search_within(1e-6).beats_constant);
  BOOST_TEST(mentions(warnings.text, {"max_predict_microseconds", "constant"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
