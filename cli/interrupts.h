#pragma once

#include <atomic>

namespace adanet::cli {

inline constexpr int interrupted_status = 130;

/// From now on, a signal that ends the process removes its temporary files first.
void clean_up_on_signals();

/// From now on Ctrl-C, SIGTERM and SIGHUP set the returned flag. A process that has not ended 1.7 s later
/// is ended on the spot. That is safe, because a run's files are only ever replaced whole.
const std::atomic<bool>& catch_interrupts();

/// Says that `--overwrite` has done its work, so that the same command would delete what is to be resumed.
void note_overwritten();

/// Tells the user how to go on. It is safe in a signal handler.
void print_interruption();

}  // namespace adanet::cli
