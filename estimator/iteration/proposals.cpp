#include "estimator/iteration/proposals.h"

#include <algorithm>
#include "adanet/base/error.h"
#include "adanet/base/thrown.h"
#include "subnetworks/job/job.h"
#include "subnetworks/wrappers/guarded.h"

namespace adanet {
namespace {

bool go_by_names(const Components& components) {
  return std::ranges::all_of(components.strategies, &Strategy::goes_by_names);
}

bool is_stand_in(const Member& member) { return member->folds.empty(); }

std::vector<Member> with_stand_ins(const Builders& builders, std::span<const Member> trained, std::size_t iteration) {
  std::vector<Member> members;
  for (const auto& builder : builders) {
    const FrozenSubnetwork stand_in{
        .name = subnetwork_name(iteration, builder->name()), .builder_name = builder->name(), .iteration = iteration};
    const auto found = std::ranges::find(trained, stand_in.name, &FrozenSubnetwork::name);
    members.push_back(found == trained.end() ? std::make_shared<const FrozenSubnetwork>(stand_in) : *found);
  }
  return members;
}

Builders ask(const Generator& generator, const GeneratorContext& context) {
  try {
    return guarded_builders(generator.generate(context));
  } catch (...) {
    rethrow_blaming("the generator");
  }
}

std::vector<EnsembleCandidate> ask(const Strategy& strategy, const StrategyContext& context) {
  try {
    return strategy.propose(context);
  } catch (...) {
    rethrow_blaming("a strategy");
  }
}

std::vector<Proposal> cross(const Components& components, const SearchState& state, std::span<const Member> offered) {
  std::vector<Proposal> proposals;
  if (offered.empty()) return proposals;
  for (const auto& strategy : components.strategies) {
    for (const EnsembleCandidate& candidate : ask(*strategy, {offered, state.best.ensemble.members, state.library})) {
      if (candidate.members.empty())
        throw InputError("a strategy proposed the ensemble '" + candidate.name + "' with no members");
      for (const auto& ensembler : components.ensemblers) proposals.push_back({candidate, ensembler.get()});
    }
  }
  if (proposals.empty()) throw InputError("the strategies proposed no ensemble");
  return proposals;
}

}  // namespace

Budget budget_of(const SearchSpec& settings, std::optional<Budget::Time> time) {
  return {time, settings.max_iterations, settings.max_iteration_steps, settings.max_predict_microseconds};
}

Builders generate_builders(const Generator& generator, const Problem& problem, const SearchState& state,
                           const Budget& budget, std::uint64_t seed) {
  std::vector<Report> member_reports;
  for (const Member& member : state.best.ensemble.members) member_reports.push_back(state.report_of(*member));
  std::vector<double> losses;
  for (const IterationRecord& record : state.iterations) {
    losses.push_back(average_loss(record.leaderboard[record.selection.index].scores));
  }
  Builders builders = ask(generator, {.previous_ensemble = state.best.ensemble,
                                      .iteration = state.iterations.size(),
                                      .previous_ensemble_reports = member_reports,
                                      .all_reports = state.reports,
                                      .ensemble_losses = losses,
                                      .data = shape_of(problem),
                                      .budget = budget,
                                      .seed = seed,
                                      .metric = problem.objective ? problem.schema.metric : average_loss_metric});
  if (builders.empty() && state.iterations.empty()) throw InputError("the generator proposed no candidates");
  return builders;
}

std::vector<Proposal> propose(const Components& components, const SearchState& state, const Builders& builders,
                              std::span<const Member> trained) {
  if (!go_by_names(components)) return cross(components, state, trained);
  const std::size_t iteration = state.iterations.size();
  std::vector<Proposal> proposals = cross(components, state, with_stand_ins(builders, trained, iteration));
  for (Proposal& proposal : proposals) {
    std::vector<Member>& members = proposal.candidate.members;
    const bool lost_some = std::erase_if(members, is_stand_in) > 0;
    proposal.is_void = lost_some && std::ranges::count(members, iteration, &FrozenSubnetwork::iteration) == 0;
  }
  return proposals;
}

Builders needed_for_replay(const Components& components, const SearchState& state, const Builders& builders,
                           std::size_t index) {
  if (!go_by_names(components) || components.needs_library()) return builders;
  const std::size_t iteration = state.iterations.size();
  if (iteration > 0 && index-- == 0) return {};
  const std::vector<Member> stand_ins = with_stand_ins(builders, {}, iteration);
  const std::vector<Proposal> proposals = cross(components, state, stand_ins);
  Builders needed;
  for (std::size_t i = 0; i < builders.size() && index < proposals.size(); ++i) {
    if (std::ranges::count(proposals[index].candidate.members, stand_ins[i]) > 0) needed.push_back(builders[i]);
  }
  return needed;
}

}  // namespace adanet
