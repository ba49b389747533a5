#pragma once

#include <functional>

#include "subnetworks/auto/families/subsets.h"

namespace adanet::automatic {

class Family;

/// Ends the name of a replay, which otherwise is its rehearsal's.
inline constexpr std::string_view replay_suffix = "_replay";

/// Below this many training rows, models are kept narrow and their batches and leaves small.
inline constexpr std::size_t few_training_rows = 2000;
/// From this many logits, a tree's cost and size put networks first.
inline constexpr std::size_t many_logits = 10;

/// A candidate that trained. A replay is no trial of its own: its loss and weight count for its rehearsal.
struct Trial {
  const Report* report = nullptr;
  const Family* family = nullptr;
  double loss = 0;
  /// In the current ensemble.
  double weight = 0;
  /// For one step of one job, if the search is timed.
  std::optional<double> seconds_per_step;
  /// The table as its learner saw it.
  DataShape data;

  bool is_sampled() const { return subset_of(*report).rows.has_value(); }
  /// Whether it was still improving when its steps or its time ended.
  bool wanted_more() const;
  /// Whether it was a rehearsal that went on past its best.
  bool overshot() const;
  /// Makes every fold take the number of steps that was best for it on average.
  Stopping stopping_at_best() const;
};

/// What one job of a new candidate may cost.
struct JobBudget {
  /// As measured in a timed search. In any other, on a nominal machine, so that the search is repeatable.
  double seconds = 0;
  bool timed = false;
  /// The spec's `search.max_iteration_steps`, which overrules the rest.
  std::optional<std::int64_t> steps;
  /// A rehearsal finds the best number of steps but does not go back to it.
  bool rehearsal = false;
  /// How many times faster than one thread the job runs, with the help of idle ones. `seconds` are those of one thread.
  double speedup = 1;
  /// What a job on a long table should keep to.
  double bytes = HUGE_VAL;

  /// Takes up to `wanted` steps, and keeps a timed job from running far over.
  void limit(Stopping& stopping, double wanted) const;
};

/// What a family chooses its recipes by.
struct Standing {
  const DataShape& data;
  /// The family's trial of lowest loss, or null.
  const Trial* best = nullptr;
  /// The family's share of the ensemble's weight.
  double share = 0;
  /// Whether each job of a trial could have about this many nominal seconds.
  std::function<bool(double)> affords;
  std::uint64_t seed = 0;
  bool may_derive = true;
  /// How the columns are screened, if they are. `data` is what that leaves.
  Subset screening;
  /// Starts the name of each built-in recipe.
  std::string prefix;
  /// As a `JobBudget`'s.
  double bytes = HUGE_VAL;

  /// The same for a learner that takes a sample of a long table. With many classes, a small one shows too little of
  /// each.
  bool affords_sample(double seconds) const {
    const bool may_sample = is_long(data) && data.logits_dimension < many_logits;
    return affords(may_sample ? seconds * smallest_sample / static_cast<double>(data.training_rows) : seconds);
  }
  /// Whether such a trial could derive these features, and have `learner_seconds` left.
  bool affords_deriving(Derivation derivation, double learner_seconds) const {
    return (may_derive || derivation.is_empty()) &&
           affords_sample(seconds_to_derive(data, derivation) + learner_seconds);
  }
  /// The same on every row. A network gains more from fresh rows than from derived features on a sample.
  bool affords_deriving_for_all(Derivation derivation, double learner_seconds) const {
    return may_derive && affords(seconds_to_derive(data, derivation) + learner_seconds) &&
           (!is_long(data) || bytes_to_derive(data, derivation) <= bytes);
  }
};

/// A candidate that `auto` tries once, before it varies any.
struct Recipe {
  /// Its place in the portfolio of all families, lowest first. docs/auto.md lists those that are taken.
  int rank = 0;
  /// Resumed runs go by it, so a recipe that changes needs a new one.
  std::string name;
  std::function<std::shared_ptr<const Builder>(const JobBudget&)> make;
};

/// All that `auto` knows of one learner. `LearnerFamily` is the easy way to write one.
class Family {
 public:
  virtual ~Family() = default;

  /// The builder's, as in a spec.
  virtual std::string_view type() const = 0;
  virtual bool owns(const Report& report) const { return learner_of(report.hparams)["type"].to_string() == type(); }
  /// Those that suit the table and the time.
  virtual std::vector<Recipe> portfolio(const Standing& standing) const = 0;
  /// `number` tells it from every other variation of the search.
  virtual std::shared_ptr<const Builder> vary(const Trial& parent, std::size_t number, Mutation& mutation,
                                              const DataShape& data, const JobBudget& budget) const = 0;
  /// The rehearsal again, up to its best step. Null for a learner that cannot overshoot.
  virtual std::shared_ptr<const Builder> replay(const Trial& /*rehearsal*/) const { return nullptr; }
  virtual bool would_use_more_time(const Trial& trial) const { return trial.wanted_more(); }
  /// Throws an InputError if the spec asks what the learner cannot do.
  virtual void check(const Problem& /*problem*/) const {}
};

/// Each family's file instantiates this for its class, which is all that the list in families.cpp needs of it.
template <class Derived>
const Family& the_family();

}  // namespace adanet::automatic
