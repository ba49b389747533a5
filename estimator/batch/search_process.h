#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

namespace adanet {

class Archive;

/// One run of a batch. It gets a process of its own, so that a crash costs no other.
struct SearchOrder {
  std::string spec;
  std::string folder;
  /// For all that the process prints.
  std::string log;
  bool overwrite = false;
  bool has_memory_limit = false;

  void archive(Archive& state);
};

/// The part of its machine that such a process may use.
struct MachineShare {
  std::size_t threads = 1;
  /// Into how many parts the memory is divided.
  std::size_t parts = 1;
};

/// Runs `adanet search` and waits. Returns why it failed, or nothing. Once `interrupt` is set, it is asked to stop.
std::string run_search_process(std::span<const std::string> program, const SearchOrder& order, MachineShare share,
                               const std::atomic<bool>* interrupt);

}  // namespace adanet
