#pragma once

#include <unistd.h>

#include <csignal>
#include <functional>
#include <thread>

#include "tests/cli/program.h"

namespace adanet::testing {

/// Runs the program while a test goes on.
struct Background : Program {
  /// Its standard error goes to `.err`.
  pid_t launch(const std::string& arguments) const {
    const std::string command = "cd '" + path() + "' && exec '" + program_path() + "' >/dev/null 2>.err " + arguments;
    const pid_t child = fork();
    if (child == 0) {
      for (const int signal : {SIGHUP, SIGINT, SIGPIPE}) std::signal(signal, SIG_DFL);
      execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
      _exit(127);
    }
    return child;
  }

  /// The exit status, or the signal that killed it, negated.
  static int wait_for(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }

  static void sleep_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

  static void await(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 12'000 && !condition(); ++tries) sleep_for(0.005);
    BOOST_TEST(condition());
  }
};

}  // namespace adanet::testing
