#include "subnetworks/auto/means.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/networks.h"

namespace adanet::automatic {

Means::Means(const GeneratorContext& context, const DataShape& data) : context_(context), data_(data) {
  if (const auto& time = context.budget.time) {
    cores_ = static_cast<double>(time->threads);
    total_ = time->seconds * cores_;
    left_ = time->seconds_left * cores_;
  }
}

std::size_t Means::candidates_wanted() const {
  return std::max<std::size_t>(2, static_cast<std::size_t>(std::ceil(cores_ / folds())));
}

double Means::fair_seconds() const { return seconds_for_a_fair_network(data_) * folds(); }

double Means::trial_seconds() const {
  // A small share of the time lets many ideas be tried, but on a large table each needs more.
  constexpr double least_share = 0.035;
  constexpr double most_share = 0.11;
  // Many threads train more candidates in an iteration, and must still leave iterations in which to learn from them.
  constexpr double most_trials_at_a_full_share = 3;
  const auto wanted = static_cast<double>(candidates_wanted());
  const double shared = total_ * std::min(1.0, most_trials_at_a_full_share / wanted);
  // On a long table, a trial takes the rows that its time allows, and the longer runs take the rest.
  const double fair = is_long(data_) ? 0 : fair_seconds();
  return std::min(std::clamp(fair, least_share * shared, most_share * shared), left_ / wanted);
}

// A fold that goes back to its own best step flatters its held-out outputs, and the mixture then favours the luckiest
// candidates.
bool Means::rehearses() const {
  // A fold that holds out fewer rows than this picks its best step largely by luck.
  constexpr std::size_t few_heldout_rows = 500;
  // Training twice halves the ideas that are tried, so it takes time for this many trials, and iterations to spare.
  constexpr double fewest_fair_trials = 30;
  constexpr std::size_t fewest_iterations = 10;
  const Budget& budget = context_.budget;
  return data_.folds > 1 && data_.heldout_rows < few_heldout_rows && total_ > fewest_fair_trials * fair_seconds() &&
         !budget.max_iteration_steps && (!budget.iterations || *budget.iterations >= fewest_iterations);
}

JobBudget Means::job_budget_among(std::size_t candidates, double candidate_seconds) const {
  constexpr double gain_from_a_thread = 0.6;
  constexpr double most_threads_counted_on = 8;
  const double jobs = std::min(cores_, static_cast<double>(candidates) * folds());
  const double helpers = is_long(data_) ? std::min(cores_ / jobs, most_threads_counted_on) - 1 : 0;
  return job_budget(candidate_seconds, jobs, 1 + gain_from_a_thread * helpers);
}

// On a long table, jobs take little memory beside it, unless the search has the time to make use of more.
JobBudget Means::job_budget(double candidate_seconds, double jobs_at_once, double speedup) const {
  constexpr double share_of_table = 0.4;
  constexpr double bytes_for_a_core_second = 2e6;
  const DataShape& all = context_.data;
  const auto table = static_cast<double>(all.rows * (all.numeric_columns + all.categorical_columns) * sizeof(float));
  return {.seconds = speedup * candidate_seconds / folds(),
          .timed = context_.budget.time.has_value(),
          .steps = context_.budget.max_iteration_steps,
          .rehearsal = rehearses(),
          .speedup = speedup,
          .bytes = std::max(share_of_table * table, bytes_for_a_core_second * total_) / jobs_at_once};
}

}  // namespace adanet::automatic
