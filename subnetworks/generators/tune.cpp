#include "subnetworks/generators/tune.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/generators/library_defaults.h"
#include "subnetworks/generators/pool.h"
#include "subnetworks/limits.h"
#include "subnetworks/spaces/parzen.h"

namespace adanet {
namespace {

/// The share of the trials that new ones are drawn near.
constexpr double good_share = 0.2;
/// Of this many draws, the most promising is tried.
constexpr std::size_t draws_to_compare = 24;
/// If this many draws bring nothing new that a builder accepts, the space is used up.
constexpr std::size_t most_draws = 2000;
/// With fewer, their median is mostly luck.
constexpr std::size_t fewest_trials_to_prune = 4;
/// But slow trials would use up a time limit before there were that many.
constexpr double most_time_before_pruning = 0.25;

/// The choice of candidate is one more range, under this path. The others' paths start with their candidate's name.
const std::string candidate_path;

struct Draw {
  const CandidateSpace* candidate = nullptr;
  Setting options;
  Point point;
};

/// The trials so far, and what they suggest.
class History {
 public:
  History(std::span<const CandidateSpace> candidates, const GeneratorContext& context) : candidates_(candidates) {
    const std::span<const Report> reports = context.all_reports;
    std::vector<const Report*> ranked;
    for (const Report& report : reports) ranked.push_back(&report);
    std::ranges::stable_sort(ranked, {}, [&](const Report* report) {
      return report->failure.empty() ? loss_in(context.metric, *report) : HUGE_VAL;
    });
    const auto good_count = static_cast<std::size_t>(std::ceil(good_share * static_cast<double>(reports.size())));
    for (const Report* report : ranked) {
      for (const CandidateSpace& candidate : candidates) {
        const std::optional<Point> point = candidate.locate(*report);
        if (!point) continue;
        const bool is_good = good_.size() < good_count && report->failure.empty();
        note({&candidate, candidate.options_of(*report), joined(candidate, *point)}, is_good);
      }
    }
  }

  std::size_t size() const { return good_.size() + others_.size(); }

  /// A trial that has yet to run counts as a poor one, which sends the next elsewhere.
  void note(const Draw& draw, bool is_good = false) {
    (is_good ? good_ : others_).push_back(draw.point);
    tried_.insert(key_of(draw));
    tried_candidates_.insert(draw.candidate);
  }

  /// The first options of a candidate that has had no trial.
  std::optional<Draw> first_of_untried() const {
    for (const CandidateSpace& candidate : candidates_) {
      if (!tried_candidates_.contains(&candidate)) return draw_of(candidate, candidate.first_options());
    }
    return std::nullopt;
  }

  std::optional<Draw> anything_new(Random& random) const {
    std::vector<Draw> draws = draw_new(ParzenDensity({}), 1, random);
    return draws.empty() ? std::nullopt : std::optional(std::move(draws.front()));
  }

  std::optional<Draw> most_promising(Random& random) const {
    const ParzenDensity good(good_);
    const ParzenDensity others(others_);
    const std::vector<Draw> draws = draw_new(good, draws_to_compare, random);
    if (draws.empty()) return anything_new(random);
    return std::ranges::max(draws, {}, [&](const Draw& draw) { return good.at(draw.point) / others.at(draw.point); });
  }

 private:
  static std::string key_of(const Draw& draw) { return draw.candidate->name() + draw.options.to_string(); }

  Point joined(const CandidateSpace& candidate, const Point& own) const {
    const auto index = static_cast<double>(&candidate - candidates_.data());
    Point point{{candidate_path, {candidates_.size(), (index + 0.5) / static_cast<double>(candidates_.size())}}};
    for (const auto& [path, place] : own) point[candidate.name() + path] = place;
    return point;
  }

  Draw draw_of(const CandidateSpace& candidate, const Setting& options) const {
    return {&candidate, options, joined(candidate, locate(candidate.space(), options).value_or(Point()))};
  }

  std::vector<Draw> draw_new(const ParzenDensity& density, std::size_t count, Random& random) const {
    std::vector<Draw> draws;
    for (std::size_t attempt = 0; attempt < most_draws && draws.size() < count; ++attempt) {
      const Chooser choose = density.draw(random);
      const Coordinate which{candidates_.size(), choose(candidate_path, candidates_.size())};
      const CandidateSpace& candidate = candidates_[which.choice()];
      const std::optional<Setting> options = candidate.options_at(
          [&](const std::string& path, std::size_t choices) { return choose(candidate.name() + path, choices); });
      if (!options) continue;
      if (Draw draw = draw_of(candidate, *options); !tried_.contains(key_of(draw))) draws.push_back(std::move(draw));
    }
    return draws;
  }

  std::span<const CandidateSpace> candidates_;
  std::vector<Point> good_;
  std::vector<Point> others_;
  std::set<std::string> tried_;
  std::set<const CandidateSpace*> tried_candidates_;
};

std::optional<double> median_first_fold_loss(const GeneratorContext& context) {
  std::vector<double> losses;
  for (const Report& report : context.all_reports) {
    if (report.first_fold_loss) losses.push_back(*report.first_fold_loss);
  }
  const auto& time = context.budget.time;
  const bool is_late = time && time->seconds_left < (1 - most_time_before_pruning) * time->seconds;
  if (losses.size() < (is_late ? 1 : fewest_trials_to_prune)) return std::nullopt;
  std::ranges::sort(losses);
  return losses[(losses.size() - 1) / 2];
}

}  // namespace

void TuneOptions::declare(OptionList& options) {
  options.add("candidates", candidates, "The builders to tune. Any of their options may be a range.")
      .required()
      .with_ranges();
  options.add("trials", trials, "The most trials in all. With it, the search has no default time limit.").at_least(1);
  options
      .add("trials_per_iteration", trials_per_iteration,
           "How many run side by side. Unset: 2, or under a time limit one for each thread of every rank.")
      .between(1, most_pool_candidates);
  options.add("random_trials", random_trials, "How many trials come before it starts to learn from them.").at_least(0);
  options.add("prune", prune, "Drop a trial that does worse on the first fold than half of the earlier ones did.");
  options.add("max_trial_share", max_trial_share, "The most that one trial may take of a time limit.")
      .above(0)
      .at_most(1);
}

Problems TuneOptions::check() const { return PoolOptions{candidates}.check(); }

Tune::Tune(TuneOptions options, const Registry& registry)
    : options_(std::move(options)), candidates_(candidate_spaces(options_.candidates, registry)) {}

TrialLimits Tune::limits(const GeneratorContext& context) const {
  TrialLimits limits;
  if (options_.prune) limits.loss_to_beat = median_first_fold_loss(context);
  if (const auto& time = context.budget.time) {
    const double lanes_for_each_fold = static_cast<double>(time->threads) / static_cast<double>(context.data.folds);
    limits.seconds = options_.max_trial_share * time->seconds * std::min(lanes_for_each_fold, 1.0);
  }
  return limits;
}

Builders Tune::generate(const GeneratorContext& context) const {
  const auto& time = context.budget.time;
  const std::size_t done = context.all_reports.size();
  auto wanted = static_cast<std::size_t>(options_.trials_per_iteration.value_or(2));
  if (time && !options_.trials_per_iteration) wanted = std::max(wanted, time->threads);
  if (options_.trials) wanted = std::min(wanted, std::max<std::size_t>(*options_.trials, done) - done);

  History history(candidates_, context);
  Random random = Random(context.seed).fork("tune").fork(context.iteration);
  Builders builders;
  while (builders.size() < wanted) {
    std::optional<Draw> next = history.first_of_untried();
    const bool explores = std::cmp_less(history.size(), options_.random_trials);
    if (!next) next = explores ? history.anything_new(random) : history.most_promising(random);
    if (!next) break;
    history.note(*next);
    builders.push_back(next->candidate->trial(next->options, done + builders.size(), limits(context)));
  }
  return builders;
}

void Tune::check(const Problem& problem) const {
  for (const CandidateSpace& candidate : candidates_) candidate.check(problem);
}

GeneratorDefaults Tune::defaults() const {
  GeneratorDefaults defaults = library_defaults();
  defaults.needs_time_limit = !options_.trials;
  return defaults;
}

}  // namespace adanet
