#pragma once

// A run, to TensorBoard, is a folder of event files that it reads in the order of their names.

#include <filesystem>
#include <string>
#include <vector>

#include "adanet/events/event.h"

namespace adanet::events {

/// Adds one file to a run. Events wait in memory until `flush`, and no file stays open, so a search can have thousands
/// of runs. One thread uses a writer at a time.
class RunWriter {
 public:
  /// Whatever the run already holds from `first_step` on is superseded.
  explicit RunWriter(std::filesystem::path folder, std::int64_t first_step = 0);

  void write(const Event& event);
  /// The first flush makes the folder and the file. Throws if they cannot be written, and the events wait on.
  void flush();

 private:
  std::filesystem::path folder_;
  std::filesystem::path file_;
  std::size_t flushed_bytes_ = 0;
  std::string pending_;
};

/// A file's events, as far as it has been written. Throws an InputError that names it if it is damaged.
std::vector<Event> read_events(const std::filesystem::path& file);

/// The values in all of a run's files, less those that a later session superseded.
std::vector<Event> read_run(const std::filesystem::path& folder);

/// The entries of a folder in the order of their names, or none if it does not exist.
std::vector<std::filesystem::path> sorted_entries(const std::filesystem::path& folder);

}  // namespace adanet::events
