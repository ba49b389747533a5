#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "tests/support/checks.h"
#include "tests/support/paths.h"
#include "tests/support/problems.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

namespace adanet::testing {

/// One of the libraries made from tests/plugins.
inline std::string library(const std::string& name) {
  return std::filesystem::path(program_path()).parent_path().parent_path() / "lib" / ("libtest_" + name + ".so");
}

/// The flag for work that takes about this long without the sanitizers.
inline std::string time_limit(double seconds) {
#ifdef ADANET_SANITIZED
  seconds *= 5;
#endif
  return " --time-limit " + std::to_string(seconds) + ' ';
}

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the real program in a scratch folder.
struct Program : Scratch {
  /// `arguments` and `launcher` are words for the shell.
  Outcome run(const std::string& arguments, const std::string& launcher = "") const {
    const std::string command =
        "cd '" + path() + "' && " + launcher + " '" + program_path() + "' </dev/null >.out 2>.err " + arguments;
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  }

  Outcome succeed(const std::string& arguments) const {
    Outcome outcome = run(arguments);
    BOOST_TEST_REQUIRE(outcome.status == 0, arguments << ": " << outcome.err);
    return outcome;
  }

  /// That it exits 2 with a message that has all the parts, and prints no result.
  Verdict rejects(const std::string& arguments, std::initializer_list<std::string_view> parts) const {
    const Outcome outcome = run(arguments);
    if (outcome.status == 2 && outcome.out.empty()) return mentions(outcome.err, parts);
    Verdict verdict(false);
    verdict.message() << "it exited " << outcome.status << " after printing: " << outcome.out << outcome.err;
    return verdict;
  }

  /// Writes `train.csv` and `quick.yaml`, a spec that trains in a moment.
  void prepare(const std::string& target) const {
    write("train.csv", sample_csv(target, 300));
    write("quick.yaml",
          "data: {train: train.csv}\nhead: {target: " + target +
              "}\nvalidation: {folds: 2}\n"
              "generator: {type: pool, candidates: [linear]}\nsearch: {max_iterations: 1, max_iteration_steps: 200}\n");
  }

  /// Leaves a model in `run`.
  Outcome train(const std::string& target, const std::string& more = "") const {
    prepare(target);
    return succeed("search quick.yaml --out run --overwrite " + more);
  }

  Table table_from(const std::string& arguments) const {
    return read_table(write("output.csv", succeed(arguments).out), {.others = Reading::text});
  }
};

}  // namespace adanet::testing
