#pragma once

#include <initializer_list>
#include <optional>
#include <type_traits>

#include "adanet/base/random.h"

namespace adanet::automatic {

/// Random changes to a candidate's options, each made with the same chance.
class Mutation {
 public:
  Mutation(Random& random, double chance, bool seeks_change)
      : random_(random), chance_(chance), seeks_change_(seeks_change) {}

  /// False if the child is as welcome with all its parent's options.
  bool seeks_change() const { return seeks_change_; }

  bool happens() { return random_.uniform() < chance_; }

  /// Multiplies or divides by up to `factor`, within bounds.
  void scale(double& value, double factor, double low, double high);
  void scale(int& value, double factor, int low, int high);

  /// A position along a range of a search space, given the parent's if it had one.
  double position(std::optional<double> parents, std::size_t choices);

  template <class T>
  void redraw(T& value, std::initializer_list<std::type_identity_t<T>> choices) {
    if (happens()) value = choices.begin()[random_.below(choices.size())];
  }

 private:
  Random& random_;
  double chance_;
  bool seeks_change_;
};

}  // namespace adanet::automatic
