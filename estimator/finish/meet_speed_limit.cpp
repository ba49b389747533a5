#include "estimator/finish/meet_speed_limit.h"

#include <algorithm>

#include "estimator/iteration/assemble.h"
#include "estimator/iteration/time_keeper.h"

namespace adanet {
namespace {

constexpr double share_of_time = 0.2;
/// With less, not even a thinned ensemble could be compared with a student.
constexpr double least_seconds = 0.2;

/// On the reference machine, in a search that has no time limit. A small table has little to teach.
double untimed_seconds(std::size_t rows) { return std::clamp(static_cast<double>(rows) / 400, 1.0, 6.0); }

}  // namespace

MeetSpeedLimit::MeetSpeedLimit(double microseconds, const Spec& spec)
    : limit_{microseconds, &Microseconds::in_batch}, time_limit_(spec.search.time_limit), seed_(spec.seed) {}

// An ensemble that is well within the limit is unlikely to outgrow it by more than fewer folds can make up for.
double MeetSpeedLimit::seconds_needed(const Problem& problem, const SearchState& state) const {
  if (!time_limit_) return 0;
  const SpeedLimit half{limit_.microseconds / 2, limit_.time};
  const bool has_room =
      !state.iterations.empty() && half.allows(assemble_model(problem, state.best.ensemble, state), pace());
  return (has_room ? share_of_time / 4 : share_of_time) * *time_limit_;
}

Model MeetSpeedLimit::apply(Model model, const FinishContext& context) const {
  if (model.members.empty() || limit_.allows(model, pace())) return model;
  double seconds = untimed_seconds(context.problem.data.rows());
  if (time_limit_) {
    // The deadline includes the grace, which is left for storing the model.
    const double left = context.deadline.seconds_left() - grace_seconds(*time_limit_);
    seconds = std::max(std::min(left, share_of_time * *time_limit_), least_seconds);
  }
  return compact(model, context.problem.data.features,
                 {.seconds = seconds,
                  .is_timed = time_limit_.has_value(),
                  .limit = limit_,
                  .uses_whole_limit = true,
                  .seed = seed_,
                  .interruptible = context.deadline});
}

}  // namespace adanet
