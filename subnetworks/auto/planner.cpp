#include "subnetworks/auto/planner.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/networks.h"
#include "subnetworks/auto/trials.h"

namespace adanet::automatic {
namespace {

// A search with no time limit plans as if it had the default minute on two cores, and so reads no clock.
constexpr double nominal_cores = 2;
constexpr double nominal_core_seconds = 120;
/// With less than this share of the time left, nothing worth having would train.
constexpr double least_useful_time = 0.01;

// A trial's share of the time. A small one lets many ideas be tried, but on a large table each needs more.
constexpr double least_trial_share = 0.035;
constexpr double most_trial_share = 0.11;
constexpr double most_trials_at_a_full_share = 3;
/// A learner that gets two thirds of the time that it needs is still worth trying.
constexpr double most_shortfall = 1.5;
/// For each option of a variation: most stay as the parent had them.
constexpr double variation_chance = 0.4;

/// The share of the time after which the best members get longer runs.
constexpr double exploring_share = 0.45;
/// A lighter member could not change the ensemble much, however it improved.
constexpr double least_weight_for_longer_run = 0.1;
/// A member that stopped before this share of a trial's time was not held back by time.
constexpr double held_back_share = 0.4;
/// A run that is not this much longer than its parent's would only repeat it.
constexpr double least_lengthening = 1.5;
/// Longer runs take this much of what is left, and leave the rest for mixing and for errors of estimate.
constexpr double longer_runs_share = 0.9;
/// They get all of that if their parents have two thirds of the weight, and less in proportion.
constexpr double time_for_each_weight = 1.5;
/// A longer run is meant to be its parent over again.
constexpr double longer_run_chance = 0.05;

/// A fold that holds out fewer rows than this picks its best step largely by luck.
constexpr std::size_t few_heldout_rows = 500;
// Training twice halves the ideas that are tried, so it takes time for this many fair trials, and iterations to spare.
constexpr double fewest_trials_to_rehearse = 30;
constexpr std::size_t fewest_iterations_to_rehearse = 10;

/// Such a search is short of time, or an earlier release began it. Either way it goes on as it began.
bool began_with_plain_boosting(std::span<const Report> reports) {
  const auto derives = [](const Report& report) { return !derivation_of(report).is_empty(); };
  return !reports.empty() && reports.front().hparams["type"] == Setting("boosted_trees") &&
         std::ranges::none_of(reports, derives);
}

class Planner {
 public:
  Planner(const GeneratorContext& context, const Families& families, bool may_derive)
      : context_(context),
        families_(families),
        may_derive_(may_derive && !began_with_plain_boosting(context.all_reports)),
        data_(context.data),
        trials_(context, families),
        random_(Random(context.seed).fork("auto").fork(context.iteration)) {
    if (const auto& time = context.budget.time) {
      cores_ = static_cast<double>(time->threads);
      total_ = time->seconds * cores_;
      left_ = time->seconds_left * cores_;
    }
  }

  Builders plan() {
    if (context_.iteration > 0 && left_ < least_useful_time * total_) return {};
    if (context_.iteration > 0 && left_ < (1 - exploring_share) * total_) add_longer_runs();
    if (builders_.empty()) add_portfolio(most_shortfall * trial_seconds());
    // The families that the spec allows may all be slow ones.
    if (builders_.empty() && trials_.all().empty()) add_portfolio(std::numeric_limits<double>::infinity());
    while (builders_.size() < candidates_wanted() && add_variation()) {
    }
    add_replays();
    return builders_;
  }

 private:
  double folds() const { return static_cast<double>(data_.folds); }

  /// Enough to keep every thread busy, and to have a choice.
  std::size_t candidates_wanted() const {
    return std::max<std::size_t>(2, static_cast<std::size_t>(std::ceil(cores_ / folds())));
  }

  // These are in core-seconds, for all of a candidate's folds.
  double fair_seconds() const { return seconds_for_a_fair_network(data_) * folds(); }
  double trial_seconds() const {
    const auto wanted = static_cast<double>(candidates_wanted());
    // Many threads train more candidates in an iteration, and must still leave iterations in which to learn from them.
    const double shared = total_ * std::min(1.0, most_trials_at_a_full_share / wanted);
    return std::min(std::clamp(fair_seconds(), least_trial_share * shared, most_trial_share * shared), left_ / wanted);
  }

  JobBudget job_budget(double candidate_seconds) const {
    const Budget& budget = context_.budget;
    return {candidate_seconds / folds(), budget.time.has_value(), budget.max_iteration_steps, rehearses()};
  }

  // A fold that goes back to its own best step flatters its held-out outputs, and the mixture then favours the luckiest
  // candidates. Where that matters and time allows, a rehearsal finds the steps and a replay takes them in every fold.
  bool rehearses() const {
    const Budget& budget = context_.budget;
    return data_.folds > 1 && data_.heldout_rows < few_heldout_rows &&
           total_ > fewest_trials_to_rehearse * fair_seconds() && !budget.max_iteration_steps &&
           (!budget.iterations || *budget.iterations >= fewest_iterations_to_rehearse);
  }

  void add_portfolio(double affordable_seconds) {
    const auto affords = [=, this](double job_seconds) { return job_seconds * folds() < affordable_seconds; };
    std::vector<Recipe> recipes;
    for (const Family* family : families_) {
      std::ranges::move(
          family->portfolio({data_, trials_.best(family), trials_.share(family), affords, context_.seed, may_derive_}),
          back_inserter(recipes));
    }
    std::ranges::stable_sort(recipes, {}, &Recipe::rank);
    for (const Recipe& recipe : recipes) {
      const bool is_tried = std::ranges::count(context_.all_reports, recipe.name, &Report::name) > 0 ||
                            std::ranges::count(builders_, recipe.name, &Builder::name) > 0;
      if (!is_tried && builders_.size() < candidates_wanted())
        builders_.push_back(recipe.make(job_budget(trial_seconds())));
    }
  }

  // They go first, because they are the surer use of the time.
  void add_replays() {
    for (const Trial& trial : trials_.all()) {
      if (trial.report->iteration_number + 1 != context_.iteration) continue;
      if (auto replay = trial.family->replay(trial); replay && trial.overshot())
        builders_.insert(builders_.begin(), std::move(replay));
    }
  }

  bool add_variation() {
    const Trial* parent = trials_.draw_parent(random_);
    if (parent != nullptr) add_child(*parent, {random_, variation_chance, true}, trial_seconds());
    return parent != nullptr;
  }

  // Members that the budget held back share what is left, by weight. The rest would gain nothing from more time.
  void add_longer_runs() {
    std::vector<const Trial*> held_back = trials_.members();
    std::erase_if(held_back, [&](const Trial* trial) { return !deserves_longer_run(*trial); });
    held_back.resize(std::min(held_back.size(), candidates_wanted()));
    double weight = 0;
    for (const Trial* trial : held_back) weight += trial->weight;
    const double seconds = longer_runs_share * (rehearses() ? 0.5 : 1) * left_;  // A replay takes the other half.
    for (const Trial* trial : held_back) {
      // A lone fold has one core.
      const double share = data_.folds == 1 ? 1 / cores_ : trial->weight / weight;
      add_child(*trial, {random_, longer_run_chance, false},
                seconds * share * std::min(1.0, time_for_each_weight * weight));
    }
  }

  bool deserves_longer_run(const Trial& trial) const {
    const double seconds = trial.report->seconds.value_or(0);
    return trial.weight >= least_weight_for_longer_run && seconds > held_back_share * trial_seconds() &&
           least_lengthening * seconds < left_ && trial.family->would_use_more_time(trial);
  }

  void add_child(const Trial& parent, Mutation mutation, double seconds) {
    const std::size_t number = context_.all_reports.size() + builders_.size();
    builders_.push_back(parent.family->vary(parent, number, mutation, data_, job_budget(seconds)));
  }

  const GeneratorContext& context_;
  const Families& families_;
  bool may_derive_;
  const DataShape& data_;
  Trials trials_;
  Random random_;
  double cores_ = nominal_cores;
  double total_ = nominal_core_seconds;
  double left_ = nominal_core_seconds;
  Builders builders_;
};

}  // namespace

Builders plan_iteration(const GeneratorContext& context, const Families& families, bool may_derive) {
  return Planner(context, families, may_derive).plan();
}

}  // namespace adanet::automatic
