#include "subnetworks/auto/families/family.h"

#include <algorithm>
#include <cmath>

namespace adanet::automatic {

// A best step in the last three tenths of a run may be only as far as it had got.
bool Trial::wanted_more() const {
  return !report->stopped_for(StopReason::patience) && 10 * report->best_steps > 7 * report->steps;
}

bool Trial::overshot() const {
  return !from_setting<Stopping>(learner_of(report->hparams)).restore_best && !wanted_more();
}

Stopping Trial::stopping_at_best() const {
  return {.max_steps = std::max<std::int64_t>(1, report->best_steps), .patience = 0};
}

void JobBudget::limit(Stopping& stopping, double wanted) const {
  // The steps come from an estimate, and a job that is a little slower than that should still take them all.
  constexpr double most_overrun = 1.25;
  stopping.max_steps = steps.value_or(std::max<std::int64_t>(1, std::llround(wanted)));
  if (timed && !steps) stopping.max_seconds = most_overrun * seconds / speedup;
  stopping.restore_best = !rehearsal;
}

}  // namespace adanet::automatic
