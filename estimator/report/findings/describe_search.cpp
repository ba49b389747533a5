#include "estimator/report/findings/describe_search.h"

#include <algorithm>
#include <cmath>

#include "adanet/base/parallel.h"
#include "adanet/data/split/sample_positions.h"
#include "estimator/iteration/heldout_decisions.h"
#include "estimator/iteration/levels.h"
#include "estimator/report/findings/describe_trials.h"
#include "estimator/report/findings/diagnose.h"
#include "estimator/report/findings/thresholds.h"
#include "estimator/spec/private_details.h"
#include "subnetworks/subset/subset_builder.h"

namespace adanet::reporting {
namespace {

/// The metric that chooses ensembles, or if that is a loss, the first that is easier to relate to.
std::string pick_headline(const Scores& scores, const std::string& deciding) {
  const auto is_loss = [](const std::string& metric) { return metric.find("loss") != std::string::npos; };
  if (!is_loss(deciding)) return deciding;
  const auto found = std::ranges::find_if(
      scores, [&](const Score& score) { return score.better != Direction::neither && !is_loss(score.name); });
  return found == scores.end() ? adanet_loss_metric : found->name;
}

Standing standing_of(const Scores& scores, const Findings& findings) {
  return {value_of(scores, average_loss_metric), value_of(scores, findings.headline_metric)};
}

std::vector<IterationFindings> describe_iterations(const SearchState& state, const Findings& findings) {
  std::vector<IterationFindings> iterations;
  for (const IterationRecord& record : state.iterations) {
    iterations.push_back(
        {.winner = record.selection.index, .kept_previous = record.kept_previous(), .reason = record.selection.reason});
    for (const auto& entry : record.leaderboard) {
      iterations.back().leaderboard.push_back({entry.name, entry.members,
                                               value_of(entry.scores, findings.deciding_metric),
                                               standing_of(entry.scores, findings)});
    }
  }
  for (const Report& report : state.reports) {
    iterations.at(report.iteration_number)
        .candidates.push_back({report.name, without_folders_in(report.failure), standing_of(report.metrics, findings),
                               report.steps, report.stop_reason, report.included_in_final_ensemble});
  }
  return iterations;
}

std::string list_options(const Setting& hparams) {
  if (!hparams.is_map()) return "";
  std::string text;
  for (const auto& [key, value] : hparams.entries()) {
    if (key == "type" || key == "name" || value.is_null()) continue;
    text += (text.empty() ? "" : ", ") + key + ": " + value.to_string();
  }
  return text;
}

std::vector<MemberFindings> describe_members(const SearchState& state, const Findings& findings) {
  const FrozenEnsemble& ensemble = state.best.ensemble;
  std::vector<MemberFindings> members;
  for (std::size_t j = 0; j < ensemble.members.size(); ++j) {
    if (ensemble.mixture.weights[j].is_zero()) continue;
    const FrozenSubnetwork& member = *ensemble.members[j];
    const Report& report = state.report_of(member);
    const Setting& type = learner_of(report.hparams)["type"];
    members.push_back({.name = member.name,
                       .type = type.is_text() ? type.text() : member.builder_name,
                       .options = list_options(without_folders(report.hparams)),
                       .weight = ensemble.mixture.weights[j].strength(),
                       .complexity = member.complexity,
                       .residual = member.residual,
                       .standing = standing_of(report.metrics, findings),
                       .kept_steps = report.kept_steps});
  }
  std::ranges::stable_sort(members, std::greater(),
                           [](const MemberFindings& member) { return std::abs(member.weight); });
  return members;
}

void diagnose_sample(const Problem& problem, ConstView validated_logits, Findings& findings) {
  const bool needs_features = tunes_decisions(problem) && !problem.objective->is_built_in();
  const std::size_t width = problem.schema.prediction_width() + (needs_features ? problem.schema.features.size() : 0);
  const std::size_t most_rows = std::clamp<std::size_t>(600'000 / width, 2'000, 100'000);
  const std::vector<Row> positions = sample_positions(validated_logits.rows, most_rows);
  const std::vector<Row> validated = validated_rows(problem.splits, {0, validated_logits.rows});
  std::vector<Row> rows;
  for (const Row position : positions) rows.push_back(validated[position]);

  const Matrix logits = gather_rows(validated_logits, positions);
  const Matrix predictions = problem.head->predict(logits);
  const Labels labels = gather_labels(problem.data, rows);
  const Matrix features = needs_features ? gather_rows(problem.data.features, rows) : Matrix();
  const Matrix classes = tunes_decisions(problem)
                             ? gather_rows(cross_fit_classes(problem, validated_logits), positions)
                             : decide(predictions, problem.schema.targets, decisions_of(problem.schema));
  const Examples examples{logits, labels.values, labels.weights, features, predictions, classes};
  findings.targets = diagnose(problem.schema, examples);
  const Decisions decisions = final_decisions(problem, validated_logits);
  parallel_for(std::min(decisions.size(), most_charted_targets), [&](std::size_t k) {
    findings.targets[k].decision = decisions[k];
    if (problem.schema.targets[k].task == Task::binary)
      findings.targets[k].by_threshold = scores_by_threshold(problem, k, examples, decisions[k]);
  });
  findings.diagnosed_rows = rows.size();
}

}  // namespace

void describe_search(const Problem& problem, const SearchState& state, const CurveFinder& find_curves,
                     Findings& findings) {
  findings.ending.clear();
  findings.test_scores.clear();
  findings.rows_learnt_from.reset();
  findings.is_no_better_than_constant = false;
  findings.importance = {};

  findings.scores = state.best.scores;
  findings.constant_scores = state.constant_scores;
  findings.headline_metric = pick_headline(
      state.best.scores, findings.searched_metric.empty() ? findings.deciding_metric : findings.searched_metric);
  findings.iterations = describe_iterations(state, findings);
  findings.iteration_seconds.resize(state.iterations.size(), unknown);
  findings.has_bias = !state.best.ensemble.mixture.bias.empty();
  findings.options = describe_trials(state.reports);
  findings.members = describe_members(state, findings);
  for (std::size_t j = 0; j < std::min(findings.members.size(), most_learning_curves); ++j) {
    constexpr std::size_t most_points = 80;
    const LearningCurves curves = find_curves(findings.members[j].name);
    findings.members[j].training_loss = curves.training.thinned(most_points);
    findings.members[j].heldout_loss = curves.heldout.thinned(most_points);
  }
  diagnose_sample(problem, state.best.logits, findings);
}

}  // namespace adanet::reporting
