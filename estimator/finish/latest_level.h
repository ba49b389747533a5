#pragma once

#include "estimator/finish/finisher.h"

namespace adanet {

/// Shifts the bias of an ensemble of refits, so that its logits are neither high nor low on the latest rows.
///
/// A mixture is fitted to folds that lag behind the rows they predict, and makes up for any drift in between. Refits do
/// not lag, so under the same mixture they would overshoot by as much.
class LatestLevel final : public FinishStep {
 public:
  Model apply(Model model, const FinishContext& context) const override;
  bool suits_drafts() const override { return true; }
};

}  // namespace adanet
