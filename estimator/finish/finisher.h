#pragma once

#include "adanet/model/model.h"
#include "estimator/iteration/state.h"

namespace adanet {

struct FinishContext {
  const Problem& problem;
  const SearchState& state;
  /// A step that is still at work by then should settle for what it has.
  Deadline deadline;
  bool is_draft = false;
};

/// Improves the model once the search has chosen its ensemble.
class FinishStep {
 public:
  virtual ~FinishStep() = default;

  virtual Model apply(Model model, const FinishContext& context) const = 0;
  /// What the search must keep back from its time limit, if it were to end in this state.
  virtual double seconds_needed(const Problem& /*problem*/, const SearchState& /*state*/) const { return 0; }
  /// Whether it is quick enough for the drafts too, which a run folder holds while its search goes on.
  virtual bool suits_drafts() const { return false; }
  /// Whether it does all for a draft that it does for the final model.
  virtual bool finishes_drafts() const { return suits_drafts(); }
};

using FinishSteps = std::vector<std::shared_ptr<const FinishStep>>;

/// Turns a search's state into a model: the best ensemble is assembled, and then goes through each step in turn.
class Finisher {
 public:
  /// The built-in steps that suit the problem come first, and then `more`. The problem must outlive it.
  explicit Finisher(const Problem& problem, const FinishSteps& more = {});

  double seconds_needed(const SearchState& state) const;
  /// With only the steps that suit drafts.
  Model draft(const SearchState& state) const;
  bool are_drafts_final() const;
  Model finish(const SearchState& state, Deadline deadline = {}) const;

 private:
  const Problem& problem_;
  FinishSteps steps_;
};

}  // namespace adanet
