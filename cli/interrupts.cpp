#include "cli/interrupts.h"

#include <sys/time.h>
#include <unistd.h>
#include <csignal>
#include <string_view>

namespace adanet::cli {
namespace {

std::atomic<bool> interrupted = false;

void end_now(int /*signal*/) {
  constexpr std::string_view message = "\nInterrupted. Run the same command to resume.\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(interrupted_status);
}

void ask_to_end(int /*signal*/) {
  if (interrupted.exchange(true)) return;
  const itimerval grace{.it_interval = {}, .it_value = {.tv_sec = 1, .tv_usec = 700'000}};
  setitimer(ITIMER_REAL, &grace, nullptr);
}

}  // namespace

const std::atomic<bool>& catch_interrupts() {
  std::signal(SIGALRM, end_now);
  std::signal(SIGINT, ask_to_end);
  std::signal(SIGTERM, ask_to_end);
  // A limit on file size should fail a write, as a full disk does, and not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return interrupted;
}

}  // namespace adanet::cli
