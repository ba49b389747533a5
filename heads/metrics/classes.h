#pragma once

#include <span>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/data/cells/level_index.h"
#include "adanet/data/schema.h"

namespace adanet {

/// The logarithm of each class's share of the rows' weight. A class with no rows gets a small share.
std::vector<float> log_class_shares(ConstView labels, std::span<const float> weights, std::size_t classes);

/// Finds the classes that a spec names, as it would find a cell's. The target must outlive it.
class ClassFinder {
 public:
  /// `key` starts the message of the InputError for a class that the target lacks.
  ClassFinder(const Target& target, const char* key) : target_(target), key_(key), index_(target.classes) {}

  std::size_t operator()(const std::string& name) const;

 private:
  const Target& target_;
  const char* key_;
  LevelIndex index_;
};

/// For each class, the weight of the rows that are of it, that were predicted as it, and both.
class ClassTally {
 public:
  explicit ClassTally(std::size_t classes) : actual_(classes), predicted_(classes), correct_(classes) {}

  void add(std::size_t actual, std::size_t predicted, double weight);
  void merge(const ClassTally& other);

  double total() const;
  double accuracy() const;
  double share(std::size_t label) const { return actual_[label] / total(); }
  // Each is 0 where it would divide by zero.
  double precision(std::size_t label) const;
  double recall(std::size_t label) const;
  double f1(std::size_t label) const;

  /// The mean recall of the classes that occur.
  double balanced_accuracy() const;
  /// The mean F1 of the classes that occur or are predicted.
  double macro_f1() const;
  /// Matthews', which is 0 if only one class occurs or is predicted.
  double correlation() const;

 private:
  std::vector<double> actual_;
  std::vector<double> predicted_;
  std::vector<double> correct_;
};

}  // namespace adanet
