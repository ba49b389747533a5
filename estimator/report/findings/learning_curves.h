#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "estimator/report/html/points.h"
#include "subnetworks/summary_sink.h"

namespace adanet::reporting {

/// A subnetwork's losses against its steps, in the first fold.
struct LearningCurves {
  Points training;
  Points heldout;

  /// Any scalar but the two losses is passed over.
  void add(std::string_view tag, double value, std::int64_t step);
};

/// By the subnetwork's name.
using CurveFinder = std::function<LearningCurves(const std::string&)>;

/// From a run's TensorBoard summaries. A damaged log costs only its curves.
CurveFinder curves_in(const std::filesystem::path& run_folder);

/// Keeps the curves of a search that writes no summaries.
class CurveRecorder {
 public:
  /// For one job, which must end before this object does. May be called from any thread.
  std::unique_ptr<SummarySink> open_job(const std::string& subnetwork, std::size_t fold);
  /// Between iterations.
  LearningCurves find(const std::string& subnetwork) { return curves_[subnetwork]; }

 private:
  std::mutex mutex_;
  std::map<std::string, LearningCurves> curves_;
};

}  // namespace adanet::reporting
