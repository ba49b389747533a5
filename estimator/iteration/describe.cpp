#include "estimator/iteration/describe.h"

#include <algorithm>

#include "adanet/options/declare.h"
#include "estimator/spec/private_details.h"

namespace adanet {
namespace {

using List = Setting::List;
using Map = Setting::Map;

Setting describe_leaderboard(const IterationRecord& record) {
  List entries;
  for (const IterationRecord::Entry& entry : record.leaderboard) {
    entries.emplace_back(Map{{"name", entry.name},
                             {"members", entry.members},
                             {"chosen", entries.size() == record.selection.index},
                             {"metrics", describe(entry.scores)}});
  }
  return entries;
}

Map identify(const FrozenSubnetwork& member, const Weight& weight) {
  Map description{{"name", member.name},
                  {"builder_name", member.builder_name},
                  {"iteration_number", member.iteration},
                  {"weight", weight.strength()}};
  if (weight.form != Weight::Form::scalar) description.emplace_back("weight_form", name_of(weight.form));
  if (weight.form == Weight::Form::vector)
    description.emplace_back("weights", List(weight.values.begin(), weight.values.end()));
  return description;
}

Setting describe_member(const FrozenSubnetwork& member, const Weight& weight, const SearchState& state) {
  const Report& report = state.report_of(member);
  Setting description = identify(member, weight);
  description.entry("complexity") = member.complexity;
  description.entry("folds") = member.final_models().size();
  description.entry("steps") = report.kept_steps;
  description.entry("reason") = report.included_in_final_ensemble
                                    ? state.iterations[member.iteration].selection.reason
                                    : "passed over at first, and given weight in a later iteration";
  description.entry("hparams") = without_folders(report.hparams);
  description.entry("metrics") = describe(report.metrics);
  return description;
}

}  // namespace

Setting describe(const Scores& scores) {
  Map values;
  for (const Score& score : scores) values.emplace_back(score.name, score.value);
  return values;
}

Setting describe(const Report& report) {
  Setting attributes = Map{{"failure", report.failure}};
  if (report.failure.empty()) {
    attributes = Map{{"complexity", report.complexity},
                     {"model_bytes", report.model_bytes},
                     {"steps", report.steps},
                     {"kept_steps", report.kept_steps},
                     {"stop_reason", report.stop_reason}};
  }
  for (const auto& [name, value] : report.attributes) attributes.entry(name) = value;
  if (report.share_of_rows < 1) attributes.entry("share_of_rows") = report.share_of_rows;
  if (report.seconds) attributes.entry("seconds") = *report.seconds;
  return Map{{"name", report.name},
             {"iteration_number", report.iteration_number},
             {"included_in_final_ensemble", report.included_in_final_ensemble},
             {"hparams", report.hparams},
             {"attributes", attributes},
             {"metrics", describe(report.metrics)}};
}

Setting describe_architecture(const SearchState& state) {
  const FrozenEnsemble& ensemble = state.best.ensemble;
  List subnetworks;
  for (std::size_t j = 0; j < ensemble.members.size(); ++j) {
    subnetworks.emplace_back(identify(*ensemble.members[j], ensemble.mixture.weights[j]));
  }
  List replay_indices;
  for (const IterationRecord& record : state.iterations) replay_indices.emplace_back(record.selection.index);
  const IterationRecord& latest = state.iterations.back();
  return Map{{"format_version", 1},
             {"ensemble_candidate_name", state.best.candidate_name},
             {"ensembler_name", state.best.ensembler_name},
             {"global_step", latest.global_step},
             {"iteration_number", latest.iteration},
             {"replay_indices", replay_indices},
             {"subnetworks", subnetworks},
             {"reason", latest.selection.reason},
             {"leaderboard", describe_leaderboard(latest)}};
}

Setting describe_model(const Problem& problem, const FrozenEnsemble& saved, const SearchState& state) {
  const auto& [name, members, mixture] = saved;
  std::string architecture = "|";
  List described;
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (mixture.weights[j].is_zero()) continue;
    architecture += " " + members[j]->builder_name + " |";
    described.push_back(describe_member(*members[j], mixture.weights[j], state));
  }
  List choices;
  for (const IterationRecord& record : state.iterations) {
    choices.emplace_back(Map{{"iteration", record.iteration},
                             {"ensemble", record.leaderboard[record.selection.index].name},
                             {"reason", record.selection.reason}});
  }
  return Map{{"ensemble", name},
             {"iteration", state.iterations.empty() ? Setting() : Setting(state.iterations.back().iteration)},
             {"global_step", state.global_step()},
             {"architecture", described.empty() ? "| |" : architecture},
             {"members", described},
             {"bias", List(mixture.bias.begin(), mixture.bias.end())},
             {"tempered_beyond", mixture.tempering ? Setting(double{mixture.tempering->limit}) : Setting()},
             {"scored_on", problem.splits.has_heldout() ? "held-out" : "training"},
             {"metrics", describe(state.best.scores)},
             {"constant_metrics", describe(state.constant_scores)},
             {"iterations", choices}};
}

}  // namespace adanet
