#pragma once

// What the `auto` generator knows of earlier candidates, and what it gives a new one.

#include "adanet/base/random.h"
#include "subnetworks/generator.h"

namespace adanet {

/// Ends the name of a replay, which otherwise is its rehearsal's.
inline constexpr std::string_view replay_suffix = "_replay";

/// A candidate that trained. A replay is no trial of its own: its loss and weight count for its rehearsal.
struct Trial {
  const Report* report = nullptr;
  /// Its builder's type.
  std::string family;
  double loss = 0;
  /// In the current ensemble.
  double weight = 0;
  /// For one step of one job, if the search is timed.
  std::optional<double> seconds_per_step;

  /// Whether it was still improving when its steps or its time ended.
  bool wanted_more() const;
  /// Whether it was a rehearsal that went on past its best.
  bool overshot() const;
};

class Trials {
 public:
  explicit Trials(const GeneratorContext& context);

  /// The family's trial of lowest loss, or null.
  const Trial* best(std::string_view family) const;
  /// The family's share of the ensemble's weight.
  double share(std::string_view family) const;
  /// A trial worth varying: mostly one that the ensemble leans on, and sometimes the best of any family. Null if there
  /// are none.
  const Trial* draw_parent(Random& random) const;
  /// The members of the ensemble, heaviest first.
  std::vector<const Trial*> members() const;
  std::span<const Trial> all() const { return trials_; }

 private:
  std::vector<Trial> trials_;
};

/// What one job of a new candidate may cost.
struct Effort {
  /// As measured in a timed search. In any other, on a nominal machine, so that the search is repeatable.
  double seconds = 0;
  bool timed = false;
  /// The spec's `search.max_iteration_steps`, which overrules the rest.
  std::optional<std::int64_t> steps;
  /// A rehearsal finds the best number of steps but does not go back to it.
  bool rehearsal = false;

  /// Takes up to `wanted` steps, and keeps a timed job from running far over.
  void limit(Stopping& stopping, double wanted) const;
};

/// Makes every fold take the number of steps that was best on average in `rehearsal`.
void stop_at_best(Stopping& stopping, const Trial& rehearsal);

/// Random changes to a candidate's options, each made with the same chance.
class Mutation {
 public:
  Mutation(Random& random, double chance) : random_(random), chance_(chance) {}

  bool happens() { return random_.uniform() < chance_; }

  /// Multiplies or divides by up to `factor`, within bounds.
  void scale(double& value, double factor, double low, double high);
  void scale(int& value, double factor, int low, int high);

  template <class T>
  void redraw(T& value, std::initializer_list<std::type_identity_t<T>> choices) {
    if (happens()) value = choices.begin()[random_.below(choices.size())];
  }

 private:
  Random& random_;
  double chance_;
};

}  // namespace adanet
