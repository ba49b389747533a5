#include "estimator/store/memory_store.h"

#include <functional>

#include "estimator/folder/heldout_predictions.h"
#include "subnetworks/job/summary_hook.h"

namespace adanet {

void MemoryStore::open(const SearchParts& parts) {
  using reporting::CurveRecorder;
  JobServices services = services_for(parts.spec);
  if (parts.spec.summaries) {
    services.hooks.push_back(std::make_shared<SummaryHook>());
    services.open_summaries = std::bind_front(&CurveRecorder::open_job, &curves_);
  }
  parts.estimator.set_environment({.services = std::move(services)});
  reporter_.emplace("", std::bind_front(&CurveRecorder::find, &curves_), parts.spec, parts.loaded, clock_);
  closing_seconds_ = seconds_to_write_heldout(parts.loaded.problem);
}

void MemoryStore::finish(const SearchState& state, const SearchSummary& summary) {
  reporter_->finish(state, summary, interrupt_);
}

}  // namespace adanet
