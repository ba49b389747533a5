#pragma once

#include "estimator/finish/finisher.h"
#include "estimator/iteration/heldout_decisions.h"

namespace adanet {

/// Gives the model the decisions that are best for `search.metric` on the held-out rows.
class StoreDecisions final : public FinishStep {
 public:
  Model apply(Model model, const FinishContext& context) const override {
    set_decisions(model.schema, final_decisions(context.problem, context.state.best.logits));
    return model;
  }
  double seconds_needed(const Problem& problem, const SearchState& /*state*/) const override {
    return seconds_to_settle_decisions(problem);
  }
  bool suits_drafts() const override { return true; }
};

}  // namespace adanet
