#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adanet/base/clock.h"
#include "adanet/explain/background.h"
#include "adanet/model/model.h"
#include "host/callbacks.h"
#include "host/frame.h"

#pragma GCC visibility push(default)
namespace adanet::host {

struct SearchOrder {
  /// As it was written. The frames that are set stand in for its files.
  Setting spec;
  std::optional<Frame> training;
  std::optional<Frame> validation;
  std::optional<Frame> test;
  /// If the host has added the labels itself: their columns, which the spec's head must predict in this order.
  std::vector<std::string> targets;
  /// Empty: the search writes nothing.
  std::filesystem::path folder;
  bool overwrite = false;
  /// What to tell the user if the folder holds something else.
  std::string advice_on_folder;
  Callbacks callbacks;
  /// What the host has already used of the time limit.
  double seconds_spent = 0;
};

/// The spec that trains the members of the run in this folder again. It names no table.
Setting spec_to_refit(const std::filesystem::path& run);

struct SearchOutcome {
  Model model;
  /// By name. Null without a test table.
  Setting test_scores;
  Setting leaderboard;
  /// By the member that learnt from the most.
  std::size_t rows_learnt_from = 0;
  /// The columns of `heldout_predictions.csv`. Unset if no row was held out.
  std::optional<ArrowStream> heldout_predictions;
  std::string report_page;
  /// A sample of the rows that it trained on, to explain its predictions against.
  Background background;
};

struct Progress {
  /// From 0 to 1.
  double share = 0;
  /// The iteration, and the best score so far.
  std::string status;
  /// Those since it was last asked.
  std::vector<std::string> warnings;
};

/// A search that one thread runs, and that any other may watch or stop.
class Search {
 public:
  explicit Search(SearchOrder order);
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Throws what the search or a callback does, or Interrupted.
  SearchOutcome run();
  void interrupt() { interrupt_ = true; }
  Progress progress();

 private:
  class Watcher;

  SearchOrder order_;
  Stopwatch clock_;
  std::atomic<bool> interrupt_ = false;
  std::unique_ptr<Watcher> watcher_;
};

}  // namespace adanet::host
#pragma GCC visibility pop
