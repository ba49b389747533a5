#include <sys/stat.h>

#include <boost/test/unit_test.hpp>
#include <fstream>

#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "tests/cli/background.h"

namespace adanet::testing {
namespace {

namespace fs = std::filesystem;

struct Safety : Background {
  bool has_temporary() const {
    const auto is_temporary = [](const fs::path& file) { return file.extension() == ".tmp"; };
    return std::any_of(fs::recursive_directory_iterator(path()), {}, is_temporary);
  }

  Setting lineage(const std::string& folder) const { return parse_json(read(folder + "/lineage.json")); }

  /// Two runs, of which the first waits until the pipe `gate` is given its test table.
  void prepare_gated_batch() const {
    prepare("flag");
    write("batch.yaml", "base: quick.yaml\nruns: [{name: first, data: {test: gate}}, {name: second}]");
    mkfifo(path("gate").c_str(), 0600);
  }
};

BOOST_AUTO_TEST_SUITE(safety)

BOOST_FIXTURE_TEST_CASE(no_library_comes_from_the_working_folder, Safety) {
  for (const char* name : {"libz.so.1", "libstdc++.so.6", "libyaml-cpp.so.0.7", "libopenblas.so.0"})
    write(name, "junk");
  succeed("--version");

  fs::copy(library("every_kind"), path("libmine.so"));
  BOOST_TEST(rejects("options --plugin libmine.so", {"./libmine.so"}));
  succeed("options plain --plugin ./libmine.so");
  prepare("flag");
  write("specs/far.yaml", read("quick.yaml") + "plugins: libmine.so");
  BOOST_TEST(rejects("search specs/far.yaml --out run", {"cannot load the plugin libmine.so"}));
  write("near.yaml", read("quick.yaml") + "plugins: libmine.so");
  succeed("search near.yaml --out run --set 'generator.candidates=[plain]'");
}

BOOST_FIXTURE_TEST_CASE(a_batch_passes_a_bare_plugin_name_on_as_it_is, Safety) {
  prepare("flag");
  write("libtest_every_kind.so", "junk");
  write("specs/batch.yaml", "base: ../quick.yaml\nruns: [{name: a, plugins: libtest_every_kind.so}]");
  const std::string launcher = "LD_LIBRARY_PATH='" + fs::path(library("every_kind")).parent_path().string() + "'";
  const Outcome outcome = run("batch specs/batch.yaml --out out", launcher);
  BOOST_TEST(outcome.status == 0, outcome.err);
}

BOOST_FIXTURE_TEST_CASE(private_files_stay_private_when_a_run_grows_or_is_overwritten, Safety) {
  train("flag");
  const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  const std::array files{"run/model.adanet", "run/heldout_predictions.csv", "run/report.html"};
  for (const char* file : files) fs::permissions(path(file), own);
  for (const std::string flags : {"--set search.max_iterations=2", "--overwrite"}) {
    succeed("search quick.yaml --out run " + flags);
    for (const char* file : files) BOOST_CHECK(fs::status(path(file)).permissions() == own);
  }
}

BOOST_FIXTURE_TEST_CASE(a_signal_leaves_the_old_output_and_no_temporary_file, Safety) {
  train("flag");
  write("out.csv", "old");
  mkfifo(path("pipe").c_str(), 0600);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const pid_t child = launch("predict run pipe --output out.csv");
    await([&] { return has_temporary(); });
    kill(child, signal);
    BOOST_TEST(wait_for(child) == -signal);
    BOOST_TEST(!has_temporary());
  }
  const Outcome too_large = run("predict run train.csv --output out.csv", "ulimit -f 2;");
  BOOST_TEST(too_large.status == 1);
  BOOST_TEST(mentions(too_large.err, {"cannot write out.csv"}));
  BOOST_TEST(!has_temporary());
  BOOST_TEST(read("out.csv") == "old");
}

BOOST_FIXTURE_TEST_CASE(control_characters_are_escaped_in_messages_and_kept_in_data, Safety) {
  const std::string name = "a\x1b[2J\xC2\x9B\x7Fz";
  prepare("flag");
  write("train.csv", name + read("train.csv").substr(1));
  const Outcome searched = succeed("search quick.yaml --out run");
  BOOST_TEST(mentions(searched.err, {R"(a\x1b[2J\u009b\u007fz)"}));
  const std::string json = succeed("inspect run --json").out;
  BOOST_TEST(parse_json(json)["columns"].items().at(0)["name"].text() == name);
  const std::string all = searched.out + searched.err + json + succeed("inspect run").out +
                          run("search quick.yaml --out run --target '" + name + "'").err + run("'" + name + "'").err;
  BOOST_TEST(all.find_first_of("\x1b\x9B\x7F") == std::string::npos);
  BOOST_TEST(rejects("inspect 'né\r\n\x9B'", {R"(né\x0d\x0a\x9b)"}));
  BOOST_TEST(succeed("predict run train.csv --keep '" + name + "'").out.starts_with(name + ","));
}

BOOST_FIXTURE_TEST_CASE(the_advice_after_an_interruption_never_deletes_work, Safety) {
  prepare("flag");
  for (const auto& [flag, advice] : {std::pair("", "the same command"), {" --overwrite", "without --overwrite"}}) {
    fs::remove_all(path("run"));
    const pid_t child = launch(std::string("search quick.yaml --out run --set search.max_iterations=100000") + flag);
    await([&] { return has("run/architecture-1.json"); });
    kill(child, SIGHUP);
    BOOST_TEST(wait_for(child) == 130);
    BOOST_TEST(mentions(read(".err"), {advice}));
  }
}

BOOST_FIXTURE_TEST_CASE(an_interrupted_batch_goes_on_to_overwrite_only_the_runs_that_it_had_not_reached, Safety) {
  prepare("flag");
  const auto write_batch = [&](int seed, int iterations) {
    write("batch.yaml", "base: quick.yaml\nruns: [{name: first, search: {max_iterations: " +
                            std::to_string(iterations) + "}}, {name: second, seed: " + std::to_string(seed) + "}]");
  };
  write_batch(1, 1);
  succeed("batch batch.yaml --out out");
  write_batch(2, 100'000);
  const pid_t child = launch("batch batch.yaml --out out --threads 1 --overwrite");
  await([&] { return has("out/first/architecture-1.json"); });
  kill(child, SIGTERM);
  BOOST_TEST(wait_for(child) == 130);
  BOOST_TEST(mentions(read(".err"), {"without --overwrite"}));

  write_batch(2, 2);
  succeed("batch batch.yaml --out out");
  BOOST_TEST(mentions(read("out/batch/first.log"), {"Resuming"}));
  BOOST_TEST(lineage("out/second")["hyper_parameters"]["seed"].integer() == 2);
  BOOST_TEST(mentions(succeed("batch batch.yaml --out out").err, {"first skipped", "second skipped"}));
}

BOOST_FIXTURE_TEST_CASE(a_batch_fails_the_runs_whose_table_changes_under_it, Safety) {
  prepare_gated_batch();
  const pid_t child = launch("batch batch.yaml --out out --threads 1");
  {
    std::ofstream gate(path("gate"));
    write("train.csv", sample_csv("flag", 400));
    gate << sample_csv("flag", 50, 1);
  }
  BOOST_TEST(wait_for(child) == 1);
  BOOST_TEST(mentions(read(".err"), {"first failed", "second failed", "train.csv has changed"}));
  BOOST_TEST(!has("out/second/model.adanet"));
}

BOOST_FIXTURE_TEST_CASE(a_batch_does_not_skip_a_run_whose_model_is_damaged, Safety) {
  prepare("flag");
  write("batch.yaml", "base: quick.yaml");
  succeed("batch batch.yaml --out out");
  const std::string model = read("out/run/model.adanet");
  write("out/run/model.adanet", model.substr(0, model.size() / 2));
  BOOST_TEST(mentions(succeed("batch batch.yaml --out out").err, {"run finished"}));
  BOOST_CHECK(read("out/run/model.adanet") == model);
}

BOOST_FIXTURE_TEST_CASE(a_plugin_that_throws_where_nothing_can_catch_it_is_an_error_and_no_abort, Safety) {
  const Outcome outcome = run("check '{type: plain, throws_in: destructor}' --plugin " + library("every_kind"));
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"error: trouble in destructor"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
