#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <set>

#include "adanet/model/format/envelope.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "tests/cli/program.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

/// A copy of one release's files.
struct Stored : Program {
  explicit Stored(const fs::path& release) { fs::copy(release, path(), fs::copy_options::recursive); }

  void check_predictions(const std::string& model, const std::string& data, const std::string& expected_file,
                         double tolerance = 1e-5) const {
    BOOST_TEST_INFO_SCOPE(model);
    check_table(table_from(fmt::format("predict {} {}", model, data)), expected_file, tolerance);
  }

  void check_table(const Table& actual, const std::string& expected_file, double tolerance = 1e-5) const {
    const Table expected = read_table(path(expected_file), {.others = Reading::text});
    BOOST_REQUIRE(actual.rows() == expected.rows());
    for (const Column& column : expected.columns) {
      for (std::size_t row = 0; row < expected.rows(); ++row) {
        const std::string_view cell = actual.column(column.name).text(row);
        const std::optional<double> number = parse_number(column.text(row));
        BOOST_TEST_INFO(column.name << ", row " << row);
        BOOST_TEST((number ? near(parse_number(cell).value(), *number, tolerance) : Verdict(cell == column.text(row))));
      }
    }
  }

  void succeed_without_warning(const std::string& arguments) const {
    const std::string messages = succeed(arguments).err;
    BOOST_TEST(messages.find("arning") == std::string::npos, messages);
  }

  std::string status_of(const std::string& run) const {
    return parse_json(read(run + "/lineage.json"))["model"]["status"].text();
  }
};

std::set<fs::path> releases() {
  std::set<fs::path> folders;
  for (const auto& entry : fs::directory_iterator(source_path("tests/compatibility"))) {
    if (entry.is_directory()) folders.insert(entry.path());
  }
  return folders;
}

void for_each_release(const std::function<void(const Stored&)>& check) {
  for (const fs::path& release : releases()) {
    BOOST_TEST_INFO_SCOPE(release.filename());
    check(Stored(release));
  }
}

BOOST_AUTO_TEST_SUITE(stored_by_a_release)

BOOST_AUTO_TEST_CASE(every_format_version_has_stored_models) {
  std::set<std::uint32_t> versions;
  for (const fs::path& release : releases()) versions.insert(read_file(release / "models/classes.adanet").at(8));
  BOOST_TEST(versions.size() == model_format_version);
}

BOOST_AUTO_TEST_CASE(models_predict_what_they_did) {
  for_each_release([](const Stored& stored) {
    for (const auto& file : fs::directory_iterator(stored.path("models"))) {
      if (file.path().extension() != ".adanet") continue;
      const std::string name = "models/" + file.path().stem().string();
      stored.check_predictions(name + ".adanet", name.ends_with("images") ? "images.idx" : "table.csv", name + ".csv");
      BOOST_TEST(
          mentions(stored.succeed("inspect " + name + ".adanet").out, {name.ends_with("compact") ? "network" : "t0_"}));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_model_knows_its_members_and_the_rows_that_it_trained_on) {
  for_each_release([](const Stored& stored) {
    const Model model = load_model(stored.path("models/classes.adanet"));
    const Setting::List& described = model.description["members"].items();
    BOOST_REQUIRE(!described.empty() && model.members.size() == described.size());
    BOOST_TEST(model.members.back().weight == described.back()["weight"].number());
    BOOST_TEST(
        stored.rejects("search classes.yaml --out again --set 'generator={type: pool, candidates: [{type: saved_model, "
                       "file: models/classes.adanet}]}'",
                       {"trained on about"}));
  });
}

BOOST_AUTO_TEST_CASE(a_finished_run_can_be_compacted) {
  for_each_release([](const Stored& stored) {
    stored.succeed("compact runs/finished --train table.csv" + time_limit(2));
    const auto r2_of = [&](const std::string& model) {
      return parse_json(stored.succeed("evaluate " + model + " table.csv --json").out)["r2"].number();
    };
    BOOST_TEST(r2_of("runs/finished/compact.adanet") > r2_of("runs/finished") - 0.1);
  });
}

BOOST_AUTO_TEST_CASE(every_command_opens_a_finished_run) {
  for_each_release([](const Stored& stored) {
    stored.check_predictions("runs/finished", "table.csv", "runs/finished.csv");
    if (stored.has("runs/intervals.csv"))
      stored.check_predictions("runs/finished", "table.csv --interval 0.8", "runs/intervals.csv");
    BOOST_TEST(mentions(stored.succeed("evaluate runs/finished table.csv").out, {"rmse"}));
    BOOST_TEST(mentions(stored.succeed("runs runs --where user_defined/purpose==compatibility").out, {"1 run"}));
    BOOST_TEST(mentions(stored.succeed("tensors runs/finished").out, {"t1_dnn"}));
    fs::remove(stored.path("runs/finished/report.html"));
    stored.succeed_without_warning("report runs/finished");
    BOOST_TEST(mentions(stored.read("runs/finished/report.html"), {"t0_boosted_trees", "colour"}));
  });
}

BOOST_AUTO_TEST_CASE(a_finished_run_grows_from_where_it_was) {
  for_each_release([](const Stored& stored) {
    const std::string metrics = stored.read("runs/finished/metrics.csv");
    stored.succeed_without_warning(
        "search runs/finished/spec.yaml --train table.csv --out runs/finished --set search.max_iterations=3");
    BOOST_TEST(stored.has("runs/finished/architecture-2.json"));
    BOOST_TEST(stored.read("runs/finished/metrics.csv").starts_with(metrics));
  });
}

// No later iteration can gain enough to replace its ensemble.
BOOST_AUTO_TEST_CASE(a_run_that_kept_no_heldout_outputs_finds_them_again) {
  for_each_release([](const Stored& stored) {
    if (!stored.has("runs/lean")) return;
    const auto check_growth_to = [&](int iterations) {
      fs::remove(stored.path("runs/lean/heldout_predictions.csv"));
      stored.succeed_without_warning(
          fmt::format("search lean.yaml --out runs/lean --set search.max_iterations={}", iterations));
      stored.check_table(read_table(stored.path("runs/lean/heldout_predictions.csv"), {.others = Reading::text}),
                         "first.csv", 1e-4);
    };
    fs::copy(stored.path("runs/lean/heldout_predictions.csv"), stored.path("first.csv"));
    check_growth_to(2);
    check_growth_to(3);  // from a state that this release has stored
  });
}

BOOST_AUTO_TEST_CASE(an_interrupted_run_resumes_within_its_job) {
  for_each_release([](const Stored& stored) {
    BOOST_TEST(stored.status_of("runs/interrupted") != "finished");
    // The saved tensors show which steps ran.
    stored.succeed_without_warning(
        "search runs/interrupted/spec.yaml --train table.csv --out runs/interrupted "
        "--set 'debug={include_collections: [losses], save_interval: 50000}' --set search.checkpoint_seconds=60");
    BOOST_TEST(stored.status_of("runs/interrupted") == "finished");
    BOOST_TEST(stored.has("runs/interrupted/tensors/t0_dnn/events/000000050000"));
    BOOST_TEST(!stored.has("runs/interrupted/tensors/t0_dnn/events/000000000000"));
    BOOST_TEST(!stored.has("runs/interrupted/tensors/t0_boosted_trees"));
    // Processors round differently, and training adds that up.
    stored.check_predictions("runs/interrupted", "table.csv", "runs/interrupted.csv", 2e-3);
  });
}

// Their table has an id, copies, a row of totals, units, codes and misspelt labels, which releases read differently.
void for_each_default_search(const std::function<void(const Stored&, const std::string&)>& check) {
  for (const fs::path& release : releases()) {
    if (!fs::exists(release / "auto")) continue;
    for (const char* run : {"runs/finished", "runs/folds", "runs/groups", "runs/time"}) {
      BOOST_TEST_INFO_SCOPE(release.filename() << ' ' << run);
      check(Stored(release / "auto"), run);
    }
  }
}

BOOST_AUTO_TEST_CASE(default_searches_predict_what_they_did_and_go_on_with_their_members) {
  for_each_default_search([](const Stored& stored, const std::string& run) {
    stored.check_predictions(run, "table.csv", run + ".csv");
    const Schema schema = load_model(stored.path(run)).schema;
    const std::string metrics = stored.read(run + "/metrics.csv");
    const Setting rows = parse_json(stored.read(run + "/lineage.json"))["train_dataset"]["rows"];
    std::map<fs::path, std::string> finished_jobs;
    for (const fs::path& job : fs::directory_iterator(stored.path(run + "/checkpoints/jobs"))) {
      if (job.extension() == ".result") finished_jobs[job] = read_file(job);
    }

    // The second command finds the basis that the first has stored.
    for (const int iterations : {2, 3}) {
      const Outcome outcome = stored.succeed(fmt::format(
          "search {0}/spec.yaml --train table.csv --out {0} --set search.max_iterations={1}", run, iterations));
      BOOST_TEST(mentions(outcome.err, {"Resuming", fmt::format("{} rows", rows.integer())}));
      BOOST_TEST(stored.has(fmt::format("{}/architecture-{}.json", run, iterations - 1)));
    }
    BOOST_TEST(stored.read(run + "/metrics.csv").starts_with(metrics));
    BOOST_CHECK(load_model(stored.path(run)).schema == schema);
    // A result holds its job's seconds, so one that was trained again would differ.
    for (const auto& [job, result] : finished_jobs) BOOST_CHECK_MESSAGE(read_file(job) == result, job);
  });
}

BOOST_AUTO_TEST_CASE(a_default_search_that_was_killed_before_its_first_model_starts_again) {
  const Stored stored(source_path("tests/compatibility/format-1/auto"));
  for (const char* file : {"model.adanet", "checkpoints/state-000001"}) fs::remove(stored.path("runs/folds/") + file);
  const Outcome outcome = stored.succeed("search folds.yaml --out runs/folds");
  BOOST_TEST(mentions(outcome.err, {"starts again", "binary"}));
  BOOST_TEST(stored.status_of("runs/folds") == "finished");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
