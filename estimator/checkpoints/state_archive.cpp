#include "estimator/checkpoints/state_archive.h"

#include <map>
#include "adanet/base/archive.h"

namespace adanet {

// Archive finds these by their arguments' namespace. Checkpoints outlive a release, so a field is never renamed, and a
// new one is an `optional_field`.

void archive(Archive& state, Budget::Time& time) {
  state.field("seconds", time.seconds).field("seconds_left", time.seconds_left).field("threads", time.threads);
}

void archive(Archive& state, Score& score) {
  state.field("name", score.name).field("value", score.value).field("better", score.better);
}

static void archive(Archive& state, Weight& weight) {
  state.field("form", weight.form).field("values", weight.values).field("columns", weight.columns);
}

static void archive(Archive& state, Tempering& tempering) {
  state.field("limit", tempering.limit).field("classes_compete", tempering.classes_compete);
}

static void archive(Archive& state, Mixture& mixture) {
  state.field("weights", mixture.weights).field("bias", mixture.bias).field("mean_last_layer", mixture.mean_last_layer);
  state.optional_field("tempering", mixture.tempering);
}

static void archive(Archive& state, Report& report) {
  state.field("name", report.name).field("iteration_number", report.iteration_number);
  state.field("hparams", report.hparams).field("attributes", report.attributes).field("metrics", report.metrics);
  state.field("failure", report.failure)
      .field("complexity", report.complexity)
      .field("model_bytes", report.model_bytes);
  state.field("steps", report.steps).field("best_steps", report.best_steps).field("kept_steps", report.kept_steps);
  state.field("stop_reason", report.stop_reason);
  state.field("included", report.included_in_final_ensemble).field("seconds", report.seconds);
  state.optional_field("first_fold_loss", report.first_fold_loss);
  state.optional_field("share_of_rows", report.share_of_rows);
}

static void archive(Archive& state, IterationRecord::Entry& entry) {
  state.field("name", entry.name).field("members", entry.members).field("scores", entry.scores);
}

static void archive(Archive& state, IterationRecord& record) {
  state.field("iteration", record.iteration).field("leaderboard", record.leaderboard);
  state.field("chosen", record.selection.index).field("reason", record.selection.reason);
  state.field("global_step", record.global_step);
}

static void archive(Archive& state, SearchState& search) {
  ValidatedEnsemble& best = search.best;
  state.field("ensemble", best.ensemble.name)
      .field("candidate", best.candidate_name)
      .field("ensembler", best.ensembler_name);
  state.field("mixture", best.ensemble.mixture).field("cross_fitted", best.cross_fitted);
  state.field("scores", best.scores).field("logits", best.logits).field("constant_scores", search.constant_scores);
  state.field("iterations", search.iterations).field("reports", search.reports);
  state.field("seconds_per_row", search.seconds_per_row).field("mixing_seconds", search.mixing_seconds);
}

namespace {

using MemberName = std::pair<std::string, std::size_t>;

std::vector<MemberName> names_of(const std::vector<Member>& members) {
  std::vector<MemberName> names;
  for (const Member& member : members) names.emplace_back(member->builder_name, member->iteration);
  return names;
}

struct StoredState {
  SearchState search;
  std::vector<MemberName> members;
  std::vector<MemberName> library;

  void archive(Archive& state) { state.field("search", search).field("members", members).field("library", library); }
};

}  // namespace

std::string encode_state(const SearchState& state) {
  StoredState stored{state, names_of(state.best.ensemble.members), names_of(state.library)};
  return Archive::encode(stored);
}

SearchState decode_state(std::string_view bytes,
                         const std::function<Member(const std::string&, std::size_t)>& load_member) {
  StoredState stored;
  Archive::decode(bytes, stored);
  std::map<MemberName, Member> loaded;
  const auto load = [&](const MemberName& name) {
    Member& member = loaded[name];
    if (!member) member = load_member(name.first, name.second);
    return member;
  };
  for (const MemberName& name : stored.members) stored.search.best.ensemble.members.push_back(load(name));
  for (const MemberName& name : stored.library) stored.search.library.push_back(load(name));
  return std::move(stored.search);
}

}  // namespace adanet
