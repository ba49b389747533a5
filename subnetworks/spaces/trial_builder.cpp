#include "subnetworks/spaces/trial_builder.h"

#include <algorithm>

#include "adanet/base/archive.h"
#include "subnetworks/wrappers/forwarding.h"

namespace adanet {
namespace {

constexpr std::string_view trial_mark = "_trial_";

/// Stops a job that would miss the mark even if its loss went on falling as fast as it lately has. Learning slows down,
/// so this spares a slow starter, which a comparison with other trials at the same step would not.
class StopIfHopeless final : public Hook {
 public:
  explicit StopIfHopeless(double loss_to_beat) : loss_to_beat_(loss_to_beat) {}

  void after_step(HookContext& job) override {
    constexpr std::int64_t parts = 8;
    const std::int64_t interval = job.max_steps / parts;
    if (interval == 0 || job.step % interval != 0 || job.step >= job.max_steps) return;
    const Scores scores = job.score_heldout();
    if (scores.empty()) return;
    const double earlier = best_loss_;
    best_loss_ = std::min(best_loss_, find_score(scores, "heldout_loss").value);
    const auto intervals_left = static_cast<double>(job.max_steps - job.step) / static_cast<double>(interval);
    if (best_loss_ - (earlier - best_loss_) * intervals_left > loss_to_beat_) job.stop_requested = true;
  }

  void archive(Archive& state) override { state.field("best_loss", best_loss_); }

 private:
  double loss_to_beat_;
  double best_loss_ = std::numeric_limits<double>::infinity();
};

class TrialBuilder final : public ForwardingBuilder {
 public:
  TrialBuilder(std::shared_ptr<const Builder> builder, std::string name, Setting options, const TrialLimits& limits)
      : builder_(std::move(builder)), name_(std::move(name)), options_(std::move(options)), limits_(limits) {}

  std::string name() const override { return name_; }
  Setting hparams() const override { return options_; }
  std::optional<double> loss_to_beat() const override { return limits_.loss_to_beat; }

  TrainOpSpec train_op(TrainContext& context) const override {
    TrainOpSpec spec = builder_->train_op(context);
    if (limits_.seconds) spec.stopping.max_seconds = limits_.seconds;
    if (limits_.loss_to_beat) spec.chief_hooks.push_back(std::make_shared<StopIfHopeless>(*limits_.loss_to_beat));
    return spec;
  }

 private:
  const Builder& inner() const override { return *builder_; }

  std::shared_ptr<const Builder> builder_;
  std::string name_;
  Setting options_;
  TrialLimits limits_;
};

}  // namespace

std::string trial_name(const std::string& candidate, std::size_t number) {
  return candidate + std::string(trial_mark) + std::to_string(number);
}

std::string_view candidate_of(std::string_view name) {
  const std::size_t mark = name.rfind(trial_mark);
  return mark == std::string_view::npos ? std::string_view() : name.substr(0, mark);
}

std::shared_ptr<const Builder> make_trial(std::shared_ptr<const Builder> builder, std::string name, Setting options,
                                          const TrialLimits& limits) {
  return std::make_shared<TrialBuilder>(std::move(builder), std::move(name), std::move(options), limits);
}

}  // namespace adanet
