#include "estimator/estimator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "adanet/base/machine.h"
#include "adanet/base/parallel.h"
#include "ensemble/linear_algebra.h"
#include "subnetworks/job.h"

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

[[noreturn]] void fail_search(std::span<const Candidate> candidates) {
  std::string message = "every candidate failed";
  for (const Candidate& candidate : candidates)
    message += fmt::format("\n  {}: {}", candidate.report.name, candidate.report.failure);
  throw std::runtime_error(message);
}

}  // namespace

Components make_components(const Spec& spec, const Registry& registry) {
  Components components{.generator = registry.make(spec.generator)};
  for (const auto& choice : spec.search.strategies) components.strategies.push_back(registry.make(choice));
  std::set<std::string> names;
  for (const auto& choice : spec.ensemblers) {
    const std::string name = components.ensemblers.emplace_back(registry.make(choice))->name();
    if (!names.insert(name).second) {
      throw InputError(fmt::format("ensemblers: two are named '{}'; give each a `name` of its own", name));
    }
  }
  return components;
}

Estimator::Estimator(const Problem& problem, Components components, SearchSpec settings, std::uint64_t seed,
                     Observer& observer)
    : problem_(problem),
      components_(std::move(components)),
      settings_(std::move(settings)),
      seed_(seed),
      observer_(observer),
      evaluator_(problem),
      state_{.best = evaluator_.constant()} {
  use_one_blas_thread();
  state_.constant_scores = state_.best.scores;
  try {
    const Score& score = find_score(state_.constant_scores, settings_.evaluator.metric);
    if (score.better == Direction::neither) throw InputError(score.name + " is neither better high nor better low");
    // Labels that leave it undefined for the constant predictor, such as a single class for auc, do so for any model.
    if (std::isnan(score.value)) throw InputError(score.name + " is not defined on the held-out rows; choose another");
  } catch (const InputError& error) {
    throw InputError(fmt::format("search.evaluator.metric: {}", error.what()));
  }
}

std::optional<SearchEnd> Estimator::next(const Allowance& allowance) {
  if (const auto end = reason_to_stop(allowance)) return end;
  const Builders builders = generate(allowance);
  if (builders.empty()) return SearchEnd::no_candidates;

  std::vector<Candidate> candidates = train(builders, allowance);
  const std::vector<Member> trained = trained_subnetworks(candidates);
  if (trained.empty() && std::ranges::count(candidates, Outcome::unfinished, &Candidate::outcome) > 0) {
    remember(std::move(candidates));
    return SearchEnd::time_limit;
  }
  if (trained.empty() && state_.iterations.empty()) fail_search(candidates);

  const Stopwatch mixing;
  choose(judge(trained), candidates);
  remember(std::move(candidates));
  mixing_seconds_ = mixing.seconds();
  observer_.on_iteration(state_);
  return std::nullopt;
}

std::optional<SearchEnd> Estimator::reason_to_stop(const Allowance& allowance) const {
  const auto& done = state_.iterations;
  if (settings_.max_iterations && std::ssize(done) >= *settings_.max_iterations) return SearchEnd::max_iterations;
  const auto unchanged =
      std::find_if_not(done.rbegin(), done.rend(), std::mem_fn(&IterationRecord::kept_previous)) - done.rbegin();
  if (settings_.patience && unchanged >= *settings_.patience) return SearchEnd::no_gain;
  if (allowance.deadline.passed()) return SearchEnd::time_limit;
  return std::nullopt;
}

Builders Estimator::generate(const Allowance& allowance) const {
  std::vector<Report> member_reports;
  for (const Member& member : state_.best.ensemble.members) member_reports.push_back(state_.report_of(*member));
  std::vector<double> losses;
  for (const IterationRecord& record : state_.iterations) {
    losses.push_back(find_score(record.leaderboard[record.selection.index].scores, "average_loss").value);
  }
  Budget budget{.iterations = settings_.max_iterations, .max_iteration_steps = settings_.max_iteration_steps};
  if (allowance.deadline.is_set()) {
    const double left = allowance.deadline.seconds_left();
    budget.time = {settings_.time_limit.value_or(left), left, thread_count()};
  }
  Builders builders = components_.generator->generate({.previous_ensemble = state_.best.ensemble,
                                                       .iteration = state_.iterations.size(),
                                                       .previous_ensemble_reports = member_reports,
                                                       .all_reports = state_.reports,
                                                       .ensemble_losses = losses,
                                                       .data = shape_of(problem_),
                                                       .budget = budget,
                                                       .seed = seed_});
  check_names(builders);
  if (builders.empty() && state_.iterations.empty()) throw InputError("the generator proposed no candidates");
  return builders;
}

std::vector<Candidate> Estimator::train(const Builders& builders, const Allowance& allowance) {
  const std::size_t iteration = state_.iterations.size();
  observer_.on_candidates(iteration, builders);
  std::vector<Candidate> candidates =
      train_candidates(builders, {.problem = problem_,
                                  .previous_ensemble = state_.best.ensemble,
                                  .seed = seed_,
                                  .iteration = iteration,
                                  .max_iteration_steps = settings_.max_iteration_steps,
                                  .deadline = allowance.deadline,
                                  .grace_seconds = allowance.grace_seconds,
                                  .later_rows = allowance.later_rows,
                                  .free_bytes = free_bytes(),
                                  .on_progress = [this](double done) { observer_.on_progress(done); }});
  for (const Candidate& candidate : candidates) {
    if (candidate.subnetwork) continue;
    observer_.on_warning(fmt::format("{} is {}: {}", subnetwork_name(iteration, candidate.report.name),
                                     candidate.outcome == Outcome::disqualified ? "disqualified" : "skipped",
                                     candidate.report.failure));
  }
  return candidates;
}

std::vector<JudgedEnsemble> Estimator::judge(std::span<const Member> trained) const {
  std::vector<JudgedEnsemble> ensembles;
  if (!state_.iterations.empty()) ensembles.push_back(state_.best);
  if (trained.empty()) return ensembles;
  const FrozenEnsemble& previous = state_.best.ensemble;
  for (const auto& strategy : components_.strategies) {
    for (const EnsembleCandidate& candidate : strategy->propose({trained, previous.members, state_.library})) {
      for (const auto& ensembler : components_.ensemblers) {
        ensembles.push_back(evaluator_.judge(candidate, *ensembler, previous, state_.iterations.size()));
      }
    }
  }
  if (ensembles.empty()) throw InputError("the strategies proposed no ensemble");
  return ensembles;
}

void Estimator::choose(std::vector<JudgedEnsemble> ensembles, std::span<const Candidate> candidates) {
  IterationRecord record{.iteration = state_.iterations.size(),
                         .global_step = state_.global_step() + mean_steps(candidates)};
  Scores deciding;
  for (const JudgedEnsemble& judged : ensembles) {
    record.leaderboard.push_back({judged.ensemble.name, judged.ensemble.members.size(), judged.scores});
    deciding.push_back(find_score(judged.scores, settings_.evaluator.metric));
  }
  record.selection = select(deciding, {record.iteration > 0, settings_.force_grow, settings_.min_gain});
  state_.best = std::move(ensembles[record.selection.index]);
  state_.iterations.push_back(std::move(record));
}

void Estimator::remember(std::vector<Candidate> candidates) {
  const bool keep_all = std::ranges::any_of(components_.strategies, &Strategy::needs_library);
  for (Candidate& candidate : candidates) {
    if (const Member& member = candidate.subnetwork) {
      candidate.report.metrics = evaluator_.score(*member);
      candidate.report.included_in_final_ensemble = state_.best.ensemble.weight_of(member->name).value_or(0) != 0;
      state_.seconds_per_row[member->name] = candidate.seconds_per_row;
      if (keep_all) state_.library.push_back(member);
    }
    state_.reports.push_back(std::move(candidate.report));
  }
}

std::size_t Estimator::free_bytes() const {
  const double limit =
      settings_.memory_limit ? *settings_.memory_limit * 1e6 : static_cast<double>(available_memory_bytes());
  // Trees are held twice, as stored and as laid out for walking. Saving the ensemble copies its members twice more.
  std::size_t bytes = problem_.data.features.flat().size_bytes();
  for (const Member& member : state_.library.empty() ? state_.best.ensemble.members : state_.library) {
    const std::size_t copies = state_.best.ensemble.weight_of(member->name) ? 4 : 2;
    bytes += member->outputs.flat().size_bytes() + copies * state_.report_of(*member).model_bytes;
  }
  return static_cast<std::size_t>(std::clamp(limit - static_cast<double>(bytes), 0.0, 1e18));
}

}  // namespace adanet
