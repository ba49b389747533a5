#pragma once

#include <algorithm>

#include "adanet/data/dataset.h"
#include "adanet/predict/decoder.h"
#include "heads/head.h"
#include "heads/metric_function.h"
#include "heads/objective/tune_decision.h"

namespace adanet {

/// The score that `Schema::metric` names, apart from all others, so that it is cheap to ask for often. Any number of
/// threads may share it.
class Objective {
 public:
  /// It learns what the metric reads by trying it on some of `data`. Throws an InputError if the head and the functions
  /// give no such score, or it cannot be searched for.
  Objective(Schema schema, std::shared_ptr<const Head> head, const MetricFunctions& functions, const Dataset& data);

  const std::string& name() const { return schema_.metric; }
  Direction better() const { return better_; }
  const Schema& schema() const { return schema_; }
  const Head& head() const { return *head_; }
  /// Any other may read the features, and may be slow.
  bool is_built_in() const;
  /// Whether it rises and falls with the head's loss, which then does all the steering.
  bool follows_loss() const;
  /// Whether it is a metric of predicted classes.
  bool reads_decisions() const { return !decided_targets_.empty(); }
  bool reads_decision_of(std::size_t target) const { return std::ranges::count(decided_targets_, target) > 0; }

  /// The examples have all that a metric function is given.
  Score score(const Examples& examples) const;
  double loss(const Examples& examples) const { return as_loss(score(examples)); }
  /// The schema's decisions, with those that the metric reads tuned to it.
  Decisions tune(const Examples& examples, Tuning tuning) const;

 private:
  void find_source(const MetricFunctions& functions, const Examples& examples);
  bool depends_on_classes_of(std::size_t target, Examples examples) const;
  Decision tune_one(std::size_t target, Examples examples, Tuning tuning) const;

  Schema schema_;
  std::shared_ptr<const Head> head_;
  /// Null for a score of the head's own.
  std::shared_ptr<const MetricFunction> function_;
  Direction better_ = Direction::neither;
  std::vector<std::size_t> decided_targets_;
};

}  // namespace adanet
