#pragma once

#include <filesystem>
#include <optional>

#include "adanet/model/model.h"
#include "estimator/iteration/search_end.h"
#include "heads/metric.h"

#pragma GCC visibility push(default)
namespace adanet {

struct SearchSummary {
  struct Seconds {
    double reading = 0;
    double searching = 0;
    double total = 0;
    /// The part of the total that earlier processes spent on this run.
    double earlier = 0;
  };

  Model model;
  /// Empty if the search had no folder.
  std::filesystem::path model_path;
  SearchEnd end = SearchEnd::max_iterations;
  std::size_t iterations = 0;
  std::size_t candidates = 0;
  /// False if chance could explain the model's gain over the constant predictor.
  bool beats_constant = false;
  std::optional<Scores> test_scores;
  Seconds seconds;
  /// The folder held this run, finished. Nothing was trained.
  bool was_finished = false;

  struct Rows {
    /// By the member that learnt from the most.
    std::size_t learnt_from = 0;
    /// Those that were only ever held out.
    std::size_t held_out = 0;
    /// The usable rows of the training table, sampled or not, and of any validation table.
    std::size_t all = 0;
  };
  Rows rows;
};

}  // namespace adanet
#pragma GCC visibility pop
