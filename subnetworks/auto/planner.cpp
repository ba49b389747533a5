#include "subnetworks/auto/planner.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "subnetworks/auto/means.h"
#include "subnetworks/auto/trials.h"

namespace adanet::automatic {
namespace {

/// With less than this share of the time left, nothing worth having would train.
constexpr double least_useful_time = 0.01;

/// A learner that gets two thirds of the time that it needs is still worth trying.
constexpr double most_shortfall = 1.5;
/// For each option of a variation: most stay as the parent had them.
constexpr double variation_chance = 0.4;

/// The share of the time after which the best members get longer runs.
constexpr double exploring_share = 0.45;
/// On a long table the trials see only samples, and more is gained from the other rows than from further ideas.
constexpr double exploring_share_on_a_long_table = 0.25;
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

/// On a long table, the first candidates get only this many seconds each, so that there is soon a model.
constexpr double quick_seconds = 1.2;
constexpr std::string_view quick_prefix = "quick_";
/// Screening becomes the rule once it has given a loss this much lower. With no clear gain, it is one idea among many.
constexpr double clear_gain_from_screening = 0.02;

/// Such a search is short of time, or an earlier release began it. Either way it goes on as it began.
bool began_with_plain_boosting(std::span<const Report> reports) {
  const auto derives = [](const Report& report) { return !derivation_of(report).is_empty(); };
  return !reports.empty() && !reports.front().name.starts_with(quick_prefix) &&
         reports.front().hparams["type"] == Setting("boosted_trees") && std::ranges::none_of(reports, derives);
}

const Report* screening_that_won(const Trials& trials) {
  std::array<const Trial*, 2> bests{};
  for (const Trial& trial : trials.all()) {
    const Trial*& best = bests.at(subset_of(*trial.report).columns ? 1 : 0);
    if (best == nullptr || trial.loss < best->loss) best = &trial;
  }
  const auto [plain, screened] = bests;
  if (screened == nullptr) return nullptr;
  const bool is_clear =
      plain == nullptr || screened->loss < plain->loss - clear_gain_from_screening * std::abs(plain->loss);
  return is_clear ? screened->report : nullptr;
}

class Planner {
 public:
  Planner(const GeneratorContext& context, const Families& families, bool may_derive)
      : context_(context),
        families_(families),
        may_derive_(may_derive && !began_with_plain_boosting(context.all_reports)),
        trials_(context, families),
        screened_(screening_that_won(trials_)),
        data_(screened_ != nullptr ? with_columns_of(*screened_, context.data) : context.data),
        means_(context, data_),
        random_(Random(context.seed).fork("auto").fork(context.iteration)) {}

  Builders plan() {
    if (context_.iteration > 0 && means_.share_left() < least_useful_time) return {};
    const double exploring = is_long(data_) ? exploring_share_on_a_long_table : exploring_share;
    if (context_.iteration > 0 && means_.share_left() < 1 - exploring) add_longer_runs();
    const bool has_longer_runs = !builders_.empty();
    if (context_.iteration == 0) add_openers();
    if (!has_longer_runs)
      add_portfolio(usual_standing(most_shortfall * means_.trial_seconds()), means_.trial_seconds());
    // The families that the spec allows may all be slow ones.
    if (builders_.empty() && trials_.all().empty()) add_portfolio(usual_standing(HUGE_VAL), means_.trial_seconds());
    while (builders_.size() < means_.candidates_wanted() && add_variation()) {
    }
    add_replays();
    return builders_;
  }

 private:
  Standing standing_on(const DataShape& data, double affordable_seconds) const {
    return {.data = data,
            .affords = [=, this](double job_seconds) { return job_seconds * means_.folds() < affordable_seconds; },
            .seed = context_.seed,
            .may_derive = may_derive_,
            .bytes = means_.job_budget(0).bytes};
  }

  static Standing screened(Standing standing, Subset screening) {
    standing.screening = screening;
    if (screening.columns) standing.prefix = "screened_";
    return standing;
  }

  Standing usual_standing(double affordable_seconds) const {
    return screened(standing_on(data_, affordable_seconds), screened_ != nullptr ? subset_of(*screened_) : Subset());
  }

  // A wide table's first trials show whether screening pays, and a long one's give it a model at once.
  void add_openers() {
    constexpr std::size_t likely_columns = 16;
    const double affordable = most_shortfall * means_.trial_seconds();
    if (is_wide(data_) && may_derive_) {
      const DataShape narrow = with_columns(data_, likely_columns);
      add_portfolio(screened(standing_on(narrow, affordable), usual_screening), means_.trial_seconds(), 1);
    }
    if (!is_long(data_) || !context_.budget.time) return;
    Standing quick = standing_on(data_, affordable);
    quick.may_derive = false;
    quick.prefix = quick_prefix;
    add_portfolio(quick, std::min(quick_seconds * means_.folds(), means_.trial_seconds()));
  }

  void add_portfolio(Standing standing, double seconds, std::size_t most = SIZE_MAX) {
    std::vector<Recipe> recipes;
    for (const Family* family : families_) {
      standing.best = trials_.best(family);
      standing.share = trials_.share(family);
      std::ranges::move(family->portfolio(standing), back_inserter(recipes));
    }
    std::ranges::stable_sort(recipes, {}, &Recipe::rank);
    for (const Recipe& recipe : recipes) {
      const bool is_tried = std::ranges::count(context_.all_reports, recipe.name, &Report::name) > 0 ||
                            std::ranges::count(builders_, recipe.name, &Builder::name) > 0;
      if (!is_tried && builders_.size() < std::min(most, means_.candidates_wanted()))
        builders_.push_back(recipe.make(means_.job_budget(seconds)));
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
    if (parent != nullptr)
      add_child(*parent, {random_, variation_chance, true}, means_.job_budget(means_.trial_seconds()));
    return parent != nullptr;
  }

  // Members that the budget held back share what is left, by weight. The rest would gain nothing from more time.
  void add_longer_runs() {
    std::vector<const Trial*> held_back = trials_.members();
    std::erase_if(held_back, [&](const Trial* trial) { return !deserves_longer_run(*trial); });
    held_back.resize(std::min(held_back.size(), means_.candidates_wanted()));
    double weight = 0;
    for (const Trial* trial : held_back) weight += trial->weight;
    const double seconds =
        longer_runs_share * (means_.rehearses() ? 0.5 : 1) * means_.seconds_left();  // A replay takes the other half.
    for (const Trial* trial : held_back) {
      // A lone fold has one core, and on a long table the help of those that are idle.
      const double share = data_.folds == 1 ? 1 / means_.cores() : trial->weight / weight;
      add_child(
          *trial, {random_, longer_run_chance, false},
          means_.job_budget_among(held_back.size(), seconds * share * std::min(1.0, time_for_each_weight * weight)));
    }
  }

  bool deserves_longer_run(const Trial& trial) const {
    const double seconds = trial.report->seconds.value_or(0);
    const bool was_short_of_rows = is_long(data_) && (trial.is_sampled() || trial.report->share_of_rows < 1);
    const bool was_short_of_time =
        seconds > held_back_share * means_.trial_seconds() && trial.family->would_use_more_time(trial);
    return trial.weight >= least_weight_for_longer_run && least_lengthening * seconds < means_.seconds_left() &&
           (was_short_of_rows || was_short_of_time);
  }

  void add_child(const Trial& parent, Mutation mutation, const JobBudget& budget) {
    const std::size_t number = context_.all_reports.size() + builders_.size();
    builders_.push_back(parent.family->vary(parent, number, mutation, context_.data, budget));
  }

  const GeneratorContext& context_;
  const Families& families_;
  bool may_derive_;
  Trials trials_;
  /// The trial whose screening the portfolio's candidates follow, if they do, and the table that this leaves them.
  const Report* screened_;
  DataShape data_;
  Means means_;
  Random random_;
  Builders builders_;
};

}  // namespace

Builders plan_iteration(const GeneratorContext& context, const Families& families, bool may_derive) {
  return Planner(context, families, may_derive).plan();
}

}  // namespace adanet::automatic
