#pragma once

#include <atomic>

namespace adanet::cli {

inline constexpr int interrupted_status = 130;

/// From now on Ctrl-C and SIGTERM set the returned flag. A process that has not ended 1.7 s later
/// is ended on the spot. That is safe, because a run's files are only ever replaced whole.
const std::atomic<bool>& catch_interrupts();

}  // namespace adanet::cli
