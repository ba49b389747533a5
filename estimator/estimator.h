#pragma once

#include <array>

#include "estimator/observer.h"
#include "estimator/training.h"

namespace adanet {

enum class SearchEnd : std::uint8_t { max_iterations, time_limit, no_candidates, no_gain };
constexpr std::array<const char*, 4> names_of(SearchEnd /*any*/) {
  return {"max_iterations", "time_limit", "no_candidates", "no_gain"};
}

/// The parts that a search is put together from.
struct Components {
  std::shared_ptr<const Generator> generator;
  std::vector<std::shared_ptr<const Strategy>> strategies;
  std::vector<std::shared_ptr<const Ensembler>> ensemblers;
};

Components make_components(const Spec& spec, const Registry& registry);

/// What the next iteration may use up.
struct Allowance {
  /// For training. What follows it must have been reserved already.
  Deadline deadline;
  double grace_seconds = 0;
  /// Rows that the final model will have to predict.
  std::size_t later_rows = 0;
};

/// Grows an ensemble one iteration at a time. It touches no file.
class Estimator {
 public:
  /// The problem and the observer must outlive it. Throws an InputError if the task lacks the evaluator's metric.
  Estimator(const Problem& problem, Components components, SearchSpec settings, std::uint64_t seed, Observer& observer);

  /// Runs one iteration, or else says why the search is over. Throws if every candidate so far has failed.
  std::optional<SearchEnd> next(const Allowance& allowance = {});

  const SearchState& state() const { return state_; }
  const Evaluator& evaluator() const { return evaluator_; }
  /// How long the last iteration took to mix and choose, after its training.
  double mixing_seconds() const { return mixing_seconds_; }

 private:
  std::optional<SearchEnd> reason_to_stop(const Allowance& allowance) const;
  Builders generate(const Allowance& allowance) const;
  std::vector<Candidate> train(const Builders& builders, const Allowance& allowance);
  std::vector<JudgedEnsemble> judge(std::span<const Member> trained) const;
  void choose(std::vector<JudgedEnsemble> ensembles, std::span<const Candidate> candidates);
  void remember(std::vector<Candidate> candidates);
  std::size_t free_bytes() const;

  const Problem& problem_;
  Components components_;
  SearchSpec settings_;
  std::uint64_t seed_;
  Observer& observer_;
  Evaluator evaluator_;
  SearchState state_;
  double mixing_seconds_ = 0;
};

}  // namespace adanet
