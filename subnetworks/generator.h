#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "adanet/options/declare.h"
#include "subnetworks/builder.h"
#include "subnetworks/report.h"

#pragma GCC visibility push(default)
namespace adanet {

/// The size of the problem.
struct DataShape {
  /// In a fold, on average.
  std::size_t training_rows = 0;
  std::size_t heldout_rows = 0;
  std::size_t folds = 1;
  std::size_t numeric_columns = 0;
  std::size_t categorical_columns = 0;
  std::size_t logits_dimension = 1;
  /// The first target's.
  Task task = Task::regression;
  /// In the whole table, and any validation file.
  std::size_t rows = 0;
  /// Those of `data.monotone`.
  std::size_t monotone_columns = 0;
  /// Of all the categorical columns together.
  std::size_t levels = 0;
  /// In the vocabularies of all the columns of free text.
  std::size_t terms = 0;
  /// Those of the numeric columns that flag a word.
  std::size_t word_flags = 0;

  /// For a learner that reads the terms, and so not the flags.
  std::size_t numbers_beside_terms() const { return numeric_columns - (terms > 0 ? word_flags : 0); }
};

DataShape shape_of(const Problem& problem);

struct Budget {
  struct Time {
    double seconds = 0;
    double seconds_left = 0;
    std::size_t threads = 1;
  };

  /// Only a search with a time limit has this.
  std::optional<Time> time;
  std::optional<std::size_t> iterations;
  std::optional<std::int64_t> max_iteration_steps;
  /// `search.max_predict_microseconds`. An ensemble that ends over it is compacted, so candidates need not keep to it.
  std::optional<double> max_predict_microseconds;
};

struct GeneratorContext {
  /// It has no members in iteration 0.
  const FrozenEnsemble& previous_ensemble;
  std::size_t iteration = 0;
  std::span<const Report> previous_ensemble_reports;
  /// Of every candidate so far, oldest first.
  std::span<const Report> all_reports;
  /// The cross-fitted held-out loss of the ensemble after each iteration so far.
  std::span<const double> ensemble_losses;
  DataShape data;
  Budget budget;
  std::uint64_t seed = 0;
  /// The score that candidates are judged by: `search.metric`, or else their loss.
  std::string metric = average_loss_metric;
};

using Builders = std::vector<std::shared_ptr<const Builder>>;

/// What a spec gets where it is silent, to suit its generator.
struct GeneratorDefaults {
  /// As a spec would write them.
  Setting strategy = with_type("grow");
  Setting ensembler = with_type("complexity_regularized");
  /// Whether it ends a search that has stalled, so that `search.patience` need not.
  bool ends_search = false;
  /// False if it runs out of candidates by itself.
  bool needs_time_limit = true;
  /// Whether each iteration's candidates must join the ensemble.
  bool force_grow = false;
};

/// Proposes each iteration's candidates. The same context must give the same ones.
class Generator {
 public:
  static constexpr const char* kind = "generator";
  virtual ~Generator() = default;

  /// An empty list ends the search.
  virtual Builders generate(const GeneratorContext& context) const = 0;

  /// Throws an InputError if it cannot be used on the problem. It is asked before anything trains.
  virtual void check(const Problem& /*problem*/) const {}
  /// Warnings to show the user once, as the search starts.
  virtual std::vector<std::string> advice(const Problem& /*problem*/) const { return {}; }

  virtual GeneratorDefaults defaults() const { return {}; }
};

}  // namespace adanet
#pragma GCC visibility pop
