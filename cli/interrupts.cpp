#include "cli/interrupts.h"

#include <sys/time.h>
#include <unistd.h>
#include <csignal>
#include <string_view>
#include <tuple>

#include "adanet/system/temporaries.h"

namespace adanet::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> has_overwritten = false;

// Handlers do not interrupt each other: each of them may be the last thing that the process does.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  sigaction(signal, &action, nullptr);
}

// As nohup leaves SIGHUP.
bool is_ignored(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

void clean_up_and_die(int signal) {
  remove_temporaries();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void end_now(int /*signal*/) {
  remove_temporaries();
  std::ignore = write(STDERR_FILENO, "\n", 1);
  print_interruption();
  _exit(interrupted_status);
}

void ask_to_end(int /*signal*/) {
  if (interrupted.exchange(true)) return;
  const itimerval grace{.it_interval = {}, .it_value = {.tv_sec = 1, .tv_usec = 700'000}};
  setitimer(ITIMER_REAL, &grace, nullptr);
}

}  // namespace

void clean_up_on_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    if (!is_ignored(signal)) handle(signal, clean_up_and_die);
  }
  // A limit on file size should fail a write, as a full disk does, and not kill the process.
  handle(SIGXFSZ, SIG_IGN);
}

const std::atomic<bool>& catch_interrupts() {
  handle(SIGALRM, end_now);
  handle(SIGINT, ask_to_end);
  handle(SIGTERM, ask_to_end);
  if (!is_ignored(SIGHUP)) handle(SIGHUP, ask_to_end);
  return interrupted;
}

void note_overwritten() { has_overwritten = true; }

void print_interruption() {
  const std::string_view advice = has_overwritten ? "Interrupted. To resume, run the command without --overwrite.\n"
                                                  : "Interrupted. Run the same command to resume.\n";
  std::ignore = write(STDERR_FILENO, advice.data(), advice.size());
}

}  // namespace adanet::cli
