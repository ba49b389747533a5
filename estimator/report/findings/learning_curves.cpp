#include "estimator/report/findings/learning_curves.h"

#include "adanet/base/error.h"
#include "adanet/events/run.h"
#include "estimator/folder/run_files.h"
#include "estimator/folder/summaries.h"

namespace adanet::reporting {
namespace {

class CurveSink final : public SummarySink {
 public:
  explicit CurveSink(LearningCurves& curves) : curves_(curves) {}

  void scalar(const std::string& tag, double value, std::int64_t step) override { curves_.add(tag, value, step); }

 private:
  LearningCurves& curves_;
};

}  // namespace

void LearningCurves::add(std::string_view tag, double value, std::int64_t step) {
  if (tag == "loss") training.add(static_cast<double>(step), value);
  if (tag == "heldout_loss") heldout.add(static_cast<double>(step), value);
}

CurveFinder curves_in(const std::filesystem::path& run_folder) {
  return [summaries = run_folder / run_files::summaries](const std::string& subnetwork) {
    LearningCurves curves;
    try {
      for (const events::Event& event : events::read_run(Summaries::job_folder(summaries, subnetwork, 0))) {
        if (const float* value = std::get_if<float>(&event.value)) curves.add(event.tag, *value, event.step);
      }
    } catch (const InputError&) {
      return LearningCurves();
    }
    return curves;
  };
}

std::unique_ptr<SummarySink> CurveRecorder::open_job(const std::string& subnetwork, std::size_t fold) {
  if (fold > 0) return std::make_unique<SummarySink>();
  const std::scoped_lock lock(mutex_);
  return std::make_unique<CurveSink>(curves_[subnetwork] = {});
}

}  // namespace adanet::reporting
