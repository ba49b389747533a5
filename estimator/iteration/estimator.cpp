#include "estimator/iteration/estimator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/thrown.h"
#include "subnetworks/job/job.h"

namespace adanet {
namespace {

using Outcome = Candidate::Outcome;

std::vector<Member> trained_subnetworks(std::span<const Candidate> candidates) {
  std::vector<Member> members;
  for (const Candidate& candidate : candidates) {
    if (candidate.subnetwork) members.push_back(candidate.subnetwork);
  }
  return members;
}

std::int64_t mean_steps(std::span<const Candidate> candidates) {
  std::int64_t steps = 0;
  std::int64_t trained = 0;
  for (const Candidate& candidate : candidates) {
    steps += candidate.report.steps;
    trained += candidate.subnetwork ? 1 : 0;
  }
  return trained == 0 ? 0 : steps / trained;
}

bool is_nearly_spent(const std::optional<Budget::Time>& time) {
  return time && time->seconds_left < 0.05 * time->seconds;
}

// A metric may be a plugin's, and throw on just this candidate's predictions.
void add_metrics(Candidate& candidate, const Evaluator& evaluator, const ValidatedEnsemble& previous) {
  try {
    const Scores scores = evaluator.score(*candidate.subnetwork, previous);
    Scores& metrics = candidate.report.metrics;
    std::erase_if(metrics, [&](const Score& own) { return std::ranges::count(scores, own.name, &Score::name) > 0; });
    metrics.insert(metrics.begin(), scores.begin(), scores.end());
  } catch (const Interrupted&) {
    throw;
  } catch (...) {
    candidate.outcome = Outcome::disqualified;
    candidate.subnetwork = nullptr;
    candidate.report.failure = "a metric failed on it: " + thrown_message();
  }
}

// A correction that was trained on top of the whole previous ensemble is no use beside a fraction of it.
std::optional<std::string> misused_correction(const SearchState& state) {
  const double loss = average_loss(state.best.scores);
  for (const Member& member : state.best.ensemble.members) {
    if (!member->residual || member->iteration + 1 != state.iterations.size()) continue;
    if (loss <= 1.25 * average_loss(state.report_of(*member).metrics)) continue;
    return fmt::format(
        "{} corrects the previous ensemble, and does much better on top of that than in {}; use the `grow` strategy "
        "with learned weights",
        member->name, state.best.ensemble.name);
  }
  return std::nullopt;
}

[[noreturn]] void fail_search(std::span<const Candidate> candidates) {
  std::string message = "every candidate failed";
  for (const Candidate& candidate : candidates)
    message += fmt::format("\n  {}: {}", candidate.report.name, candidate.report.failure);
  const auto is_too_large = [](const Candidate& candidate) { return candidate.outcome == Outcome::too_large; };
  if (std::ranges::all_of(candidates, is_too_large)) throw InputError(message);
  throw std::runtime_error(message);
}

}  // namespace

Estimator::Estimator(const Problem& problem, Components components, SearchSpec settings, std::uint64_t seed,
                     Observer& observer)
    : problem_(problem),
      components_(std::move(components)),
      settings_(std::move(settings)),
      seed_(seed),
      observer_(observer),
      evaluator_(problem),
      memory_(problem, settings_.memory_limit) {
  set_environment({});
  components_.check(problem);
  const Scores constant = evaluator_.constant().scores;
  check_deciding_metric(constant, settings_.evaluator.metric, "search.evaluator.metric");
  if (settings_.metric) check_deciding_metric(constant, *settings_.metric, "search.metric");
}

void Estimator::set_environment(JobEnvironment environment) {
  environment_ = std::move(environment);
  environment_.services.warn = [this](const std::string& message) { warn(message); };
  auto& hooks = environment_.services.hooks;
  hooks.insert(hooks.end(), components_.hooks.begin(), components_.hooks.end());
}

void Estimator::warn(const std::string& message) const {
  const std::scoped_lock lock(observer_mutex_);
  observer_.on_warning(message);
}

SearchState Estimator::initialize() const {
  SearchState state{.best = evaluator_.constant()};
  state.constant_scores = state.best.scores;
  return state;
}

std::optional<SearchEnd> Estimator::next(SearchState& state, const Allowance& allowance) const {
  if (const auto end = reason_to_stop(state, allowance)) return end;

  const Builders builders =
      generate_builders(*components_.generator, problem_, state, budget_of(settings_, time_budget(allowance)), seed_);
  if (builders.empty())
    return is_nearly_spent(time_budget(allowance)) ? SearchEnd::time_limit : SearchEnd::no_candidates;

  const auto replayed = replay_index(state);
  std::vector<Candidate> candidates =
      train(replayed ? needed_for_replay(components_, state, builders, *replayed) : builders, state, allowance);
  const std::vector<Member> trained = trained_subnetworks(candidates);
  if (trained.empty() && std::ranges::count(candidates, Outcome::unfinished, &Candidate::outcome) > 0)
    return SearchEnd::time_limit;
  if (trained.empty() && !candidates.empty() && state.iterations.empty()) fail_search(candidates);

  const Stopwatch mixing;
  choose(cross_validate(propose(components_, state, builders, trained), state, allowance), mean_steps(candidates),
         state);
  remember(std::move(candidates), state);
  if (const auto misuse = misused_correction(state)) warn(*misuse);
  state.mixing_seconds = mixing.seconds();
  return std::nullopt;
}

std::optional<SearchEnd> Estimator::reason_to_stop(const SearchState& state, const Allowance& allowance) const {
  const auto& done = state.iterations;
  if (settings_.max_iterations && std::ssize(done) >= *settings_.max_iterations) return SearchEnd::max_iterations;
  const auto unchanged =
      std::find_if_not(done.rbegin(), done.rend(), std::mem_fn(&IterationRecord::kept_previous)) - done.rbegin();
  if (settings_.patience && unchanged >= *settings_.patience && !replay_index(state)) return SearchEnd::no_gain;
  if (allowance.deadline.interrupted()) throw Interrupted();
  if (allowance.deadline.passed() && !allowance.has_finished_jobs) return SearchEnd::time_limit;
  return std::nullopt;
}

std::optional<std::size_t> Estimator::replay_index(const SearchState& state) const {
  if (state.iterations.size() >= settings_.replay.size()) return std::nullopt;
  return settings_.replay[state.iterations.size()];
}

std::optional<Budget::Time> Estimator::time_budget(const Allowance& allowance) const {
  if (!allowance.deadline.is_set()) return std::nullopt;
  const double left = allowance.deadline.seconds_left();
  return allowance.planned_time.value_or(Budget::Time{settings_.time_limit.value_or(left), left, environment_.lanes()});
}

std::vector<Candidate> Estimator::train(const Builders& builders, const SearchState& state,
                                        const Allowance& allowance) const {
  observer_.on_candidates(state.iterations.size(), builders);
  const auto show_progress = [this](double done) {
    const std::scoped_lock lock(observer_mutex_);
    observer_.on_progress(done);
  };
  std::vector<Candidate> candidates = train_candidates(builders, {.problem = problem_,
                                                                  .previous_ensemble = state.best.ensemble,
                                                                  .seed = seed_,
                                                                  .iteration = state.iterations.size(),
                                                                  .max_iteration_steps = settings_.max_iteration_steps,
                                                                  .deadline = allowance.deadline,
                                                                  .grace_seconds = allowance.grace_seconds,
                                                                  .later_rows = allowance.later_rows,
                                                                  .free_bytes = memory_.free_for_jobs(state),
                                                                  .on_progress = show_progress,
                                                                  .keep_last_layers = components_.needs_last_layers(),
                                                                  .environment = environment_});
  for (Candidate& candidate : candidates) {
    if (candidate.subnetwork) add_metrics(candidate, evaluator_, state.best);
  }
  warn_of_failures(candidates);
  return candidates;
}

// Running out of time is how a search with a limit ends, and is left to the reports, as are dropped trials.
void Estimator::warn_of_failures(std::span<const Candidate> candidates) const {
  for (const auto& [outcome, subnetwork, report, seconds_per_row] : candidates) {
    if (subnetwork || outcome == Outcome::unfinished || outcome == Outcome::dropped) continue;
    warn(fmt::format("{} is {}: {}", subnetwork_name(report.iteration_number, report.name),
                     outcome == Outcome::disqualified ? "disqualified" : "skipped", report.failure));
  }
}

std::vector<ValidatedEnsemble> Estimator::cross_validate(std::span<const Proposal> proposals, const SearchState& state,
                                                         const Allowance& allowance) const {
  const Deadline deadline = allowance.deadline.earlier_by(-allowance.grace_seconds - 1.3 * state.mixing_seconds);
  std::vector<ValidatedEnsemble> ensembles;
  if (!state.iterations.empty()) ensembles.push_back(state.best);
  std::exception_ptr failure;
  for (const Proposal& proposal : proposals) {
    const EnsembleTask task{proposal.candidate, *proposal.ensembler,    state.best.ensemble, state.iterations.size(),
                            deadline,           state.best.cross_fitted};
    const bool is_passed_over = replay_index(state).value_or(ensembles.size()) != ensembles.size();
    ValidatedEnsemble& entry = ensembles.emplace_back(unvalidated(task, state.constant_scores));
    if (proposal.is_void || is_passed_over) continue;
    try {
      entry = evaluator_.cross_validate(task);
    } catch (const Interrupted&) {
      throw;
    } catch (...) {
      warn(fmt::format("{} is disqualified: {}", entry.ensemble.name, thrown_message()));
      failure = std::current_exception();
    }
  }
  const auto is_validated = [](const ValidatedEnsemble& entry) { return entry.logits.rows() > 0; };
  if (failure && std::ranges::none_of(ensembles, is_validated)) std::rethrow_exception(failure);
  return ensembles;
}

void Estimator::choose(std::vector<ValidatedEnsemble> ensembles, std::int64_t steps, SearchState& state) const {
  IterationRecord record{.iteration = state.iterations.size(), .global_step = state.global_step() + steps};
  Scores deciding;
  for (const ValidatedEnsemble& validated : ensembles) {
    record.leaderboard.push_back({validated.ensemble.name, validated.ensemble.members.size(), validated.scores});
    const bool is_previous = record.iteration > 0 && deciding.empty();
    if (on_validated_ && !is_previous) on_validated_(validated, record.global_step);
    deciding.push_back(find_score(validated.scores, settings_.evaluator.metric));
  }
  record.selection =
      select(deciding, {record.iteration > 0, settings_.force_grow, settings_.min_gain, replay_index(state)});
  if (settings_.evaluator.metric == adanet_loss_metric && !replay_index(state)) overrule(ensembles, record);
  state.best = std::move(ensembles[record.selection.index]);
  state.iterations.push_back(std::move(record));
}

void Estimator::overrule(std::span<const ValidatedEnsemble> ensembles, IterationRecord& record) const {
  const std::size_t favourite = record.selection.index;
  const std::size_t first = settings_.force_grow && record.iteration > 0 && favourite > 0 ? 1 : 0;
  const std::size_t leader = first + evaluator_.clear_leader(ensembles.subspan(first), favourite - first);
  if (leader == favourite) return;
  const auto score = [&](std::size_t index) {
    return find_score(ensembles[index].scores, problem_.schema.metric).value;
  };
  record.selection = {leader, fmt::format("clearly better {} than {}: {:.5g} against {:.5g}", problem_.schema.metric,
                                          ensembles[favourite].ensemble.name, score(leader), score(favourite))};
}

void Estimator::remember(std::vector<Candidate> candidates, SearchState& state) const {
  for (Candidate& candidate : candidates) {
    if (const Member& member = candidate.subnetwork) {
      candidate.report.included_in_final_ensemble = state.best.ensemble.weight_of(member->name).value_or(0) != 0;
      state.seconds_per_row[member->name] = candidate.seconds_per_row;
      if (components_.needs_library()) state.library.push_back(member);
    }
    state.reports.push_back(std::move(candidate.report));
  }
  memory_.trim_library(state);
}

}  // namespace adanet
