#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "adanet/base/archive.h"
#include "adanet/loop/checkpoint_file.h"
#include "adanet/model/model_file.h"
#include "estimator/checkpoints/checkpoints.h"
#include "estimator/problem/load_problem.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

struct StoredRun : Runs {
  Spec spec = spec_for("flag", networks);

  SearchSummary resume() { return search({spec, path("run")}, registry, warnings); }

  Checkpoints checkpoints() const {
    return {path("run/checkpoints"), [](const std::string& /*message*/) {}};
  }

  /// Stores the start of a run as a release with other rules would have: without a column, and in other folds.
  LoadedData begin_by_other_rules() {
    RunBasis basis = load_problem(spec, registry).basis;
    basis.schema.features.erase(basis.schema.features.begin());
    std::vector<Row> heldout = basis.division.value().splits().folds.front().heldout;
    std::ranges::reverse(heldout);
    basis.division.value().heldout.front() = PackedList(heldout);
    LoadedData loaded = load_problem(spec, registry, {.basis = &basis});
    run(spec);
    fs::remove(path("run/model.adanet"));
    Checkpoints stored = checkpoints();
    stored.clear();
    stored.begin(identify_run(settled(spec, loaded), loaded.problem), loaded.problem, {});
    const ValidatedEnsemble constant = Evaluator(loaded.problem).constant();
    stored.save({.best = constant, .constant_scores = constant.scores}, 0);
    stored.save_basis(basis);
    return loaded;
  }
};

BOOST_AUTO_TEST_SUITE(run_basis)

BOOST_FIXTURE_TEST_CASE(a_run_goes_on_by_its_own_schema_and_folds, StoredRun) {
  const LoadedData begun = begin_by_other_rules();
  BOOST_CHECK(resume().model.schema == begun.problem.schema);
  BOOST_CHECK(checkpoints().load_basis().value().division.value().splits().scored_rows() ==
              begun.problem.splits.scored_rows());
  BOOST_TEST(warnings.text == "");
}

BOOST_FIXTURE_TEST_CASE(a_run_whose_rows_cannot_be_had_again_starts_afresh_on_the_same_file, StoredRun) {
  const std::string expected = model_of(spec);
  begin_by_other_rules();
  fs::remove(path("run/checkpoints/basis"));
  resume();
  BOOST_TEST(mentions(warnings.text, {"starts again"}));
  BOOST_CHECK(read("run/model.adanet") == expected);
}

BOOST_FIXTURE_TEST_CASE(a_new_column_is_another_run_and_other_line_ends_are_not, StoredRun) {
  run(spec);
  std::string with_column;
  std::string from_windows;
  std::istringstream lines(read("train.csv"));
  for (std::string line; std::getline(lines, line);) {
    with_column += line + (with_column.empty() ? ",more\n" : fmt::format(",{}\n", line.size()));
    from_windows += line + "\r\n";
  }
  write("train.csv", with_column);
  BOOST_TEST(refuses([&] { resume(); }, {"different run", "has changed"}));
  fs::rename(path("run/lineage.json"), path("lineage.json"));  // as for a pipe, nothing tells that the bytes differ
  BOOST_TEST(refuses([&] { resume(); }, {"different run", "columns"}));
  fs::rename(path("lineage.json"), path("run/lineage.json"));
  write("train.csv", from_windows);
  BOOST_TEST(resume().was_finished);
}

BOOST_FIXTURE_TEST_CASE(a_finished_run_writes_a_damaged_model_again, StoredRun) {
  const std::string model = model_of(spec);
  write("run/model.adanet", model.substr(0, 500));
  BOOST_TEST(resume().was_finished);
  BOOST_TEST(mentions(warnings.text, {"damaged"}));
  BOOST_CHECK(read("run/model.adanet") == model);
}

struct Stopper final : HookMaker, Hook {
  static inline std::atomic<bool> interrupt = false;

  std::unique_ptr<Hook> make(const TrainContext& job) const override {
    return job.job().subnetwork == "t0_dnn" ? std::make_unique<Stopper>() : nullptr;
  }
  void after_step(HookContext& /*job*/) override { interrupt = true; }
};

BOOST_FIXTURE_TEST_CASE(a_finished_candidate_is_kept_when_no_time_is_left_at_a_resume, StoredRun) {
  registry.add<HookMaker, Stopper, NoOptions>("stopper", "");
  spec = spec_for("flag", networks + "hooks: stopper\n");
  spec.search.threads = 1;
  spec.search.time_limit = 1000;
  BOOST_CHECK_THROW(search({.spec = spec, .folder = path("run"), .interrupt = &Stopper::interrupt}, registry, warnings),
                    Interrupted);
  RunProgress progress;
  Archive::decode(read_checkpoint(path("run/checkpoints/progress")), progress);
  progress.seconds = 2000;
  write_checkpoint(path("run/checkpoints/progress"), Archive::encode(progress));

  const SearchSummary summary = resume();
  BOOST_TEST(summary.model.description["architecture"].text() == "| linear |");
  BOOST_TEST(summary.beats_constant);
}

BOOST_FIXTURE_TEST_CASE(loading_ends_once_its_deadline_has_passed, StoredRun) {
  BOOST_CHECK_THROW(load_problem(spec, registry, {.deadline = Deadline::in(-1)}), OutOfTime);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
