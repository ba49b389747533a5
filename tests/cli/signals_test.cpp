#include <boost/test/unit_test.hpp>

#include <sys/resource.h>
#include <unistd.h>
#include <csignal>
#include "adanet/base/clock.h"
#include "adanet/base/random.h"
#include "adanet/model/model_file.h"
#include "tests/cli/background.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

constexpr const char* long_search = R"(data: {train: train.csv}
head: {target: kind}
validation: {folds: 2}
search: {max_iterations: 3, strategies: library, checkpoint_seconds: 0.004}
generator:
  type: pool
  candidates:
    - {type: dnn, hidden: 32, dropout: 0.1, averaging: 0.1, max_steps: 1500, patience: 100}
    - {type: boosted_trees, max_steps: 200, column_fraction: 0.7, row_fraction: 0.8, patience: 50}
    - {type: forest, max_steps: 60}
)";

struct Processes : Background {
  Processes() {
    write("train.csv", sample_csv("kind", 600));
    write("long.yaml", long_search);
  }

  pid_t start(const std::string& more = "", rlim_t largest_file = RLIM_INFINITY) const {
    const std::string command =
        "cd '" + path() + "' && exec '" + program_path() + "' search long.yaml --out run >/dev/null 2>.err " + more;
    const pid_t child = fork();
    if (child == 0) {
      const rlimit limit{largest_file, largest_file};
      setrlimit(RLIMIT_FSIZE, &limit);
      execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
      _exit(127);
    }
    return child;
  }
};

BOOST_AUTO_TEST_SUITE(signals)

BOOST_FIXTURE_TEST_CASE(a_search_killed_at_many_points_resumes_to_the_same_model, Processes) {
  const Stopwatch watch;
  succeed("search long.yaml --out undisturbed");
  const double seconds = watch.seconds();
  Random random(1);
  for (int kills = 0; kills < 40;) {
    std::filesystem::remove_all(path("run"));
    // Each wait may be longer than the last, so that a search on a busy machine still comes to an end.
    int status = -SIGKILL;
    for (double longest = seconds / 8; status == -SIGKILL; longest *= 1.1) {
      const pid_t child = start();
      sleep_for(random.uniform(0, longest));
      kill(child, SIGKILL);
      status = wait_for(child);
      kills += status == -SIGKILL ? 1 : 0;
      if (has("run/model.adanet")) BOOST_CHECK_NO_THROW(load_model(path("run")));
      BOOST_TEST((!has(".err") || read(".err").find("damaged") == std::string::npos));
    }
    BOOST_TEST_REQUIRE(status == 0, read(".err"));
    BOOST_CHECK(read("run/model.adanet") == read("undisturbed/model.adanet"));
    BOOST_TEST(read_table(path("run/metrics.csv"), {}).rows() == 4);
  }
  BOOST_TEST(mentions(succeed("search long.yaml --out run").out, {"already finished", "held-out"}));
}

BOOST_FIXTURE_TEST_CASE(ctrl_c_and_sigterm_exit_130_and_leave_the_best_model, Processes) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::filesystem::remove_all(path("run"));
    const pid_t child = start("--set search.max_iterations=100000");
    for (int tries = 0; tries < 6000 && !has("run/architecture-1.json"); ++tries) sleep_for(0.01);
    BOOST_TEST(rejects("search long.yaml --out run --overwrite", {"another process"}));
    kill(child, signal);
    BOOST_TEST(wait_for(child) == 130);
    BOOST_TEST(!load_model(path("run")).description["members"].items().empty());
  }
}

BOOST_FIXTURE_TEST_CASE(a_write_that_fails_is_an_error_that_leaves_the_last_model_and_can_be_resumed, Processes) {
  succeed("search long.yaml --out run --set search.max_iterations=1");
  const std::string model = read("run/model.adanet");
  BOOST_TEST(wait_for(start("", 8000)) == 1);
  BOOST_TEST(mentions(read(".err"), {"error: cannot write run/", "File too large"}));
  BOOST_CHECK(read("run/model.adanet") == model);
  BOOST_TEST(mentions(succeed("search long.yaml --out run").err, {"Resuming after 1 iteration"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
