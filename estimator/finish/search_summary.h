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
};

}  // namespace adanet
#pragma GCC visibility pop
