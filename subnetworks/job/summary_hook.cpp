#include "subnetworks/job/summary_hook.h"

#include <algorithm>
#include <bit>

#include "adanet/base/archive.h"
#include "subnetworks/builder.h"

namespace adanet {
namespace {

// A job may stop after ten steps or after a million, so there are eight points for each doubling, up to a limit.
bool is_due(std::uint64_t step) { return step % std::clamp<std::uint64_t>(std::bit_floor(step) / 8, 1, 128) == 0; }

constexpr std::int64_t steps_between_histograms = 1024;

void write_histograms(const HookContext& job) {
  for (const Tensor& tensor : job.op.tensors()) {
    if (tensor.role == Tensor::Role::parameter)
      job.context.summaries().histogram(tensor.name, tensor.values.flat(), job.step);
  }
}

class JobSummaries final : public Hook {
 public:
  void begin(HookContext& job) override { job.context.summaries().begin(job.step); }

  void after_step(HookContext& job) override {
    loss_sum_ += job.loss;
    ++loss_count_;
    if (is_due(static_cast<std::uint64_t>(job.step))) write_loss(job);
    if (job.step % steps_between_histograms == 0) write_histograms(job);
  }

  void after_check(HookContext& job) override {
    if (check_is_due_ && job.heldout_loss) job.context.summaries().scalar("heldout_loss", *job.heldout_loss, job.step);
    check_is_due_ = false;
  }

  void end(HookContext& job) override {
    if (loss_count_ > 0) write_loss(job);
    if (job.step % steps_between_histograms != 0) write_histograms(job);
    if (job.heldout_loss) job.context.summaries().scalar("final_heldout_loss", *job.heldout_loss, job.step);
  }

  void archive(Archive& state) override {
    state.field("loss_sum", loss_sum_).field("loss_count", loss_count_).field("check_is_due", check_is_due_);
  }

 private:
  void write_loss(const HookContext& job) {
    SummarySink& summaries = job.context.summaries();
    summaries.scalar("loss", loss_sum_ / static_cast<double>(loss_count_), job.step);
    summaries.scalar("iteration_step/adanet/iteration_step", static_cast<double>(job.step), job.step);
    loss_sum_ = 0;
    loss_count_ = 0;
    check_is_due_ = true;
  }

  double loss_sum_ = 0;
  std::int64_t loss_count_ = 0;
  bool check_is_due_ = true;
};

}  // namespace

std::unique_ptr<Hook> SummaryHook::make(const TrainContext& /*context*/) const {
  return std::make_unique<JobSummaries>();
}

}  // namespace adanet
