#pragma once

#include <optional>

#include "estimator/report/reporter.h"
#include "estimator/store/no_store.h"

namespace adanet {

/// Writes nothing either, but keeps what the report needs.
class MemoryStore final : public NoStore {
 public:
  MemoryStore(Stopwatch clock, const std::atomic<bool>* interrupt) : clock_{clock}, interrupt_(interrupt) {}

  void open(const SearchParts& parts) override;
  void end_iteration(const SearchState& state) override { reporter_->after_iteration(state); }
  void finish(const SearchState& state, const SearchSummary& summary) override;
  double closing_seconds() const override { return closing_seconds_; }
  std::string report_page() const override { return reporter_->page(); }

 private:
  RunClock clock_;
  const std::atomic<bool>* interrupt_;
  reporting::CurveRecorder curves_;
  std::optional<Reporter> reporter_;
  double closing_seconds_ = 0;
};

}  // namespace adanet
