#include <boost/test/unit_test.hpp>

#include "adanet/model/model_file.h"
#include "adanet/system/folder_lock.h"
#include "estimator/checkpoints/run_identity.h"
#include "estimator/problem/load_problem.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

/// Counts every step of every job, and interrupts the search at one of them.
struct Steps {
  std::atomic<int> taken = 0;
  int interrupt_at = -1;
  std::atomic<bool> interrupt = false;
};
Steps* steps_in_use = nullptr;

struct Counter final : HookMaker, Hook {
  std::unique_ptr<Hook> make(const TrainContext& /*context*/) const override { return std::make_unique<Counter>(); }
  void after_step(HookContext& /*job*/) override {
    if (++steps_in_use->taken == steps_in_use->interrupt_at) steps_in_use->interrupt = true;
  }
};

struct Resuming : Runs {
  Steps steps;
  Spec spec;

  Resuming() {
    steps_in_use = &steps;
    registry.add<HookMaker, Counter, NoOptions>("counter", "");
    spec = spec_for(
        "flag",
        "generator: {type: layerwise, layer_size: 4, initial_num_layers: 1, dropout: 0.1}\nvalidation: {folds: "
        "2}\nhooks: counter\nsearch: {max_iterations: 3, max_iteration_steps: 50, force_grow: true, threads: 1}");
  }

  SearchSummary resume() {
    steps.interrupt = false;
    return search({.spec = spec, .folder = path("run"), .interrupt = &steps.interrupt}, registry, warnings);
  }

  std::string undisturbed() {
    search({spec, path("undisturbed")}, registry, warnings);
    steps.taken = 0;
    return read("undisturbed/model.adanet");
  }

  void damage(const std::string& name) const { write(name, read(name).substr(0, 100)); }
};

BOOST_AUTO_TEST_SUITE(resuming)

BOOST_FIXTURE_TEST_CASE(an_interrupted_search_repeats_no_step_and_ends_with_the_same_files, Resuming) {
  const std::string expected = undisturbed();
  for (const int step : {30, 125, 200, 470}) {
    steps.interrupt_at = step;
    BOOST_CHECK_THROW(resume(), Interrupted);
    BOOST_TEST(std::ssize(load_model(path("run")).description["members"].items()) <= step / 200);
  }
  resume();
  BOOST_TEST(steps.taken == 3 * 2 * 2 * 50);
  BOOST_CHECK(read("run/model.adanet") == expected);
  for (const std::string name : {"reports.json", "architecture-2.json", "heldout_predictions.csv"}) {
    BOOST_CHECK(read("run/" + name) == read("undisturbed/" + name));
  }
  BOOST_TEST(read_table(path("run/metrics.csv"), {}).rows() == 4);
}

BOOST_FIXTURE_TEST_CASE(a_finished_run_is_left_alone_until_it_is_given_more_iterations_even_after_a_move, Resuming) {
  const std::string expected = undisturbed();
  spec.search.max_iterations = 2;
  search({spec, path("elsewhere")}, registry, warnings);
  fs::rename(path("elsewhere"), path("run"));
  const auto written = fs::last_write_time(path("run/model.adanet"));
  BOOST_TEST(resume().was_finished);
  BOOST_CHECK(fs::last_write_time(path("run/model.adanet")) == written);

  spec.search.max_iterations = 3;
  spec.search.threads = 2;
  BOOST_TEST(!resume().was_finished);
  BOOST_TEST(steps.taken == 3 * 2 * 2 * 50);
  BOOST_CHECK(read("run/model.adanet") == expected);
}

BOOST_FIXTURE_TEST_CASE(the_time_limit_counts_the_seconds_of_earlier_processes, Resuming) {
  spec.search.max_iterations = 1;
  const double spent = resume().seconds.total;
  spec.search.max_iterations = 2;
  spec.search.time_limit = spent / 2;
  const SearchSummary again = resume();
  BOOST_TEST(again.iterations == 1);
  BOOST_TEST(again.seconds.earlier > 0);
  BOOST_TEST(again.seconds.total > again.seconds.earlier);
  spec.search.time_limit = 1000;
  BOOST_TEST(resume().iterations == 2);
}

BOOST_FIXTURE_TEST_CASE(another_setting_or_other_data_is_refused_by_name_and_changes_nothing, Resuming) {
  resume();
  const std::string model = read("run/model.adanet");
  const Setting generator = spec.generator.setting;
  spec.generator.setting.entry("layer_size") = 5;
  BOOST_TEST(refuses([&] { resume(); }, {"generator.layer_size was 4, and is now 5"}));
  spec.generator.setting = generator;
  spec.data.train = write("moved.csv", read("train.csv"));
  BOOST_TEST(resume().was_finished);
  write("moved.csv", read("train.csv") + "1,1,red,yes\n");
  BOOST_TEST(refuses([&] { resume(); }, {"the data in", "moved.csv has changed"}));
  BOOST_CHECK(read("run/model.adanet") == model);
}

BOOST_FIXTURE_TEST_CASE(a_run_is_resumed_from_its_own_saved_spec, Resuming) {
  const std::string expected = undisturbed();
  steps.interrupt_at = 250;
  BOOST_CHECK_THROW(resume(), Interrupted);
  spec = resolve_spec(read_spec_file(path("run/spec.yaml")), registry);
  resume();
  BOOST_TEST(steps.taken == 3 * 2 * 2 * 50);
  BOOST_CHECK(read("run/model.adanet") == expected);
}

BOOST_FIXTURE_TEST_CASE(options_that_a_stored_run_never_knew_are_no_difference_at_their_defaults, Resuming) {
  const RunIdentity wanted = identify_run(spec, load_problem(spec, registry).problem);
  RunIdentity older = wanted;
  for (const auto& [section, option] : {std::pair("search", "min_gain"), {"generator", "batch_size"}}) {
    Setting::Map entries = older.spec[section].entries();
    BOOST_REQUIRE(std::erase_if(entries, [name = option](const auto& entry) { return entry.first == name; }) == 1);
    older.spec.entry(section) = entries;
  }
  BOOST_TEST(differences(older, wanted, registry).empty());
}

BOOST_FIXTURE_TEST_CASE(the_same_rows_in_other_folds_are_another_run, Resuming) {
  Problem problem = load_problem(spec, registry).problem;
  const RunIdentity stored = identify_run(spec, problem);
  for (Fold& fold : problem.splits.folds) std::swap(fold.training.front(), fold.heldout.front());
  BOOST_TEST(differences(stored, identify_run(spec, problem), registry).size() == 1);
}

BOOST_FIXTURE_TEST_CASE(a_folder_of_a_later_release_is_refused_unless_it_is_overwritten, Resuming) {
  resume();
  write("run/.adanet-run", "2\n");
  BOOST_TEST(refuses([&] { resume(); }, {"format version 2", "upgrade"}));
  run(spec);
  BOOST_TEST(resume().was_finished);
}

BOOST_FIXTURE_TEST_CASE(a_damaged_checkpoint_falls_back_to_the_one_before_with_a_warning, Resuming) {
  const std::string expected = undisturbed();
  resume();
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(path("undisturbed/checkpoints"))) {
    const std::string name = "run/" + fs::relative(file.path(), path("undisturbed")).string();
    const bool is_needed = name.ends_with("state-000003") || name.ends_with("progress") ||
                           name.ends_with("t0_1_layer_dnn.fold_1.result") ||
                           name.ends_with("t0_2_layer_dnn.fold_1.result");
    if (!is_needed) continue;
    BOOST_TEST_INFO_SCOPE(name);
    damage(name);
    warnings.text.clear();
    BOOST_TEST(!resume().was_finished);
    BOOST_TEST(mentions(warnings.text, {"damaged"}));
    BOOST_CHECK(read("run/model.adanet") == expected);
  }
}

BOOST_FIXTURE_TEST_CASE(old_checkpoints_are_pruned_and_a_model_without_any_is_never_replaced, Resuming) {
  resume();
  BOOST_TEST(!has("run/checkpoints/state-000001"));
  BOOST_TEST(std::distance(fs::directory_iterator(path("run/checkpoints/jobs")), {}) == 3 * 2);
  damage("run/checkpoints/state-000002");
  damage("run/checkpoints/state-000003");
  BOOST_TEST(refuses([&] { resume(); }, {"no checkpoint that can be read"}));
}

BOOST_FIXTURE_TEST_CASE(a_run_that_falls_back_gets_the_lost_time_again_and_keeps_its_model_meanwhile, Resuming) {
  spec.search.time_limit = 1000;
  resume();
  const std::string model = read("run/model.adanet");
  fs::remove_all(path("run/checkpoints/jobs"));
  steps.interrupt_at = steps.taken + 250;
  BOOST_CHECK_THROW(resume(), Interrupted);
  BOOST_CHECK(read("run/model.adanet") == model);
  fs::remove_all(path("run/checkpoints/jobs"));
  fs::remove(path("run/checkpoints/state-000000"));
  BOOST_TEST(resume().seconds.earlier == 0);
  BOOST_TEST(load_model(path("run")).description["iteration"].integer() == 2);
}

BOOST_FIXTURE_TEST_CASE(two_processes_cannot_write_one_folder, Resuming) {
  fs::create_directory(path("run"));
  const FolderLock other(path("run"));
  BOOST_TEST(refuses([&] { resume(); }, {"another process"}));
  BOOST_TEST(refuses([&] { run(spec); }, {"another process"}));
}

BOOST_FIXTURE_TEST_CASE(a_folder_that_is_not_a_run_is_refused_and_loses_nothing_to_overwrite, Resuming) {
  write("run/metrics.csv", "mine");
  write("run/assets/t1_logo.png", "mine too");
  BOOST_TEST(refuses([&] { resume(); }, {"not a run"}));
  run(spec);
  BOOST_TEST(read("run/metrics.csv.orig") == "mine");
  run(spec);
  BOOST_TEST(has("run/assets.orig/t1_logo.png"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
