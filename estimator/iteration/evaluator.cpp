#include "estimator/iteration/evaluator.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <map>

#include "adanet/base/parallel.h"
#include "adanet/kernels/arithmetic.h"
#include "ensemble/checked_fit.h"
#include "ensemble/steering.h"
#include "ensemble/tempering.h"
#include "estimator/iteration/heldout_decisions.h"
#include "estimator/iteration/levels.h"
#include "estimator/iteration/recall.h"
#include "heads/scorer.h"

namespace adanet {
namespace {

void drop_unweighted_members(ValidatedEnsemble& validated) {
  FrozenEnsemble& ensemble = validated.ensemble;
  for (auto j = std::ssize(ensemble.members); j-- > 0;) {
    if (!ensemble.mixture.weights[j].is_zero()) continue;
    ensemble.members.erase(ensemble.members.begin() + j);
    ensemble.mixture.weights.erase(ensemble.mixture.weights.begin() + j);
    for (Mixture& mixture : validated.cross_fitted) mixture.weights.erase(mixture.weights.begin() + j);
  }
}

}  // namespace

Matrix mix_again(const ValidatedEnsemble& validated, const Problem& problem) {
  const RowRange all = problem.splits.validated();
  const std::vector<Member>& members = validated.ensemble.members;
  Matrix logits(all.count, problem.head->logits_dimension());
  if (validated.cross_fitted.empty()) mix(members, validated.ensemble.mixture, all.first, logits);
  for (std::size_t part = 0; part < validated.cross_fitted.size(); ++part) {
    const RowRange rows = problem.splits.cross_fits.at(part).validated;
    mix(members, validated.cross_fitted[part], rows.first, logits.view().slice(rows.first - all.first, rows.count));
  }
  return logits;
}

ValidatedEnsemble unvalidated(const EnsembleTask& task, Scores like) {
  const auto& [candidate, ensembler, previous, iteration, deadline, cross_fitted] = task;
  for (Score& score : like) score.value = std::numeric_limits<double>::quiet_NaN();
  return {.ensemble = {fmt::format("t{}_{}_{}", iteration, candidate.name, ensembler.name()), candidate.members},
          .candidate_name = candidate.name,
          .ensembler_name = ensembler.name(),
          .scores = std::move(like)};
}

Evaluator::Evaluator(const Problem& problem)
    : problem_(problem),
      scored_rows_(problem.splits.scored_rows()),
      labels_(gather_labels(problem.data, scored_rows_)),
      validated_(problem.splits.validated()) {}

std::span<const Row> Evaluator::validated_rows() const {
  return std::span(scored_rows_).subspan(validated_.first, validated_.count);
}

Scores Evaluator::metrics(ConstView validated_logits, Tuning tuning) const {
  Examples examples = examples_of(labels_, validated_, validated_logits);
  const Matrix classes = tunes_decisions(problem_) ? cross_fit_classes(problem_, validated_logits, tuning) : Matrix();
  examples.decisions = classes;
  return Scorer(problem_.schema, *problem_.head, problem_.metrics)
      .score(examples, problem_.data.features, validated_rows());
}

Scores Evaluator::score(const FrozenSubnetwork& subnetwork, const ValidatedEnsemble& previous) const {
  const ConstView own = subnetwork.outputs.view().slice(validated_.first, validated_.count);
  if (!subnetwork.residual || previous.ensemble.members.empty()) return metrics(own, Tuning::rough);
  Matrix sum = previous.logits;
  kernels::add_scaled(1, own.flat(), sum.flat());
  return metrics(sum, Tuning::rough);
}

Scores Evaluator::score(ConstView validated_logits, double penalty) const {
  Scores scores = metrics(validated_logits, Tuning::full);
  const double loss = problem_.head->mean_loss(examples_of(labels_, validated_, validated_logits));
  scores.insert(scores.begin(), {adanet_loss_metric, loss + penalty, Direction::lower});
  return scores;
}

MixingTask Evaluator::task_on(const EnsembleTask& task, std::span<const RowRange> rows) const {
  return {*problem_.head, task.candidate.members, labels_, rows, task.previous, task.deadline};
}

bool Evaluator::steer_on(const EnsembleTask& task, std::span<const RowRange> rows, Mixture& mixture) const {
  if (!problem_.objective || !task.ensembler.may_be_steered()) return false;
  const MetricSample sample(*problem_.objective, {problem_.data, scored_rows_, rows});
  std::optional<Mixture> steered = steer(task_on(task, rows), mixture, sample);
  if (steered) mixture = std::move(*steered);
  return steered.has_value();
}

void Evaluator::add_tempering(ValidatedEnsemble& validated) const {
  if (!problem_.splits.has_heldout()) return;
  const auto tempering = fit_tempering(*problem_.head, examples_of(labels_, validated_, validated.logits));
  if (!tempering) return;
  temper(validated.logits, *tempering);
  validated.ensemble.mixture.tempering = tempering;
  for (Mixture& mixture : validated.cross_fitted) mixture.tempering = tempering;
}

ValidatedEnsemble Evaluator::cross_validate(const EnsembleTask& task) const {
  const EnsembleCandidate& candidate = task.candidate;
  ValidatedEnsemble validated = unvalidated(task, {});
  validated.logits = Matrix(validated_.count, problem_.head->logits_dimension());
  const auto predict = [&](const Mixture& mixture, RowRange rows) {
    mix(candidate.members, mixture, rows.first,
        validated.logits.view().slice(rows.first - validated_.first, rows.count));
  };

  const std::vector<CrossFit>& cross_fits = problem_.splits.cross_fits;
  const RowRange all_rows{0, labels_.values.rows()};
  Mixture& mixture = validated.ensemble.mixture;
  validated.cross_fitted.resize(cross_fits.size());
  std::optional<Recall> recall;
  if (task.ensembler.looks_beyond_heldout_rows())
    recall.emplace(problem_, task_on(task, {&all_rows, 1}), task.ensembler);
  const auto fit_on = [&](const EnsembleTask& own, std::span<const RowRange> rows) {
    return recall && recall->is_used() ? recall->fit(task_on(own, rows))
                                       : checked_fit(own.ensembler, task_on(own, rows));
  };
  parallel_for(1 + cross_fits.size(), [&](std::size_t index) {
    if (index == 0) {
      mixture = recall && recall->for_all_rows() ? *recall->for_all_rows() : fit_on(task, {&all_rows, 1});
      return;
    }
    const std::size_t part = index - 1;
    FrozenEnsemble previous = task.previous;
    if (part < task.previous_cross_fitted.size()) previous.mixture = task.previous_cross_fitted[part];
    validated.cross_fitted[part] =
        fit_on({candidate, task.ensembler, previous, task.iteration, task.deadline}, cross_fits[part].fitted);
  });
  // A gain that all the rows do not show is not worth looking for in each part of them.
  const bool is_steered = steer_on(task, {&all_rows, 1}, mixture);
  parallel_for(cross_fits.size(), [&](std::size_t part) {
    if (is_steered) steer_on(task, cross_fits[part].fitted, validated.cross_fitted[part]);
    predict(validated.cross_fitted[part], cross_fits[part].validated);
  });
  if (cross_fits.empty()) predict(mixture, all_rows);
  if (task.ensembler.looks_beyond_heldout_rows()) add_tempering(validated);

  const double penalty = task.ensembler.penalty(task_on(task, {&all_rows, 1}), mixture);
  // What was spent on recall is not held against the ensemble, or one that can recall would never be taken.
  validated.scores = score(validated.logits, penalty - (recall ? recall->cost() : 0));
  if (candidate.weights_choose_members) drop_unweighted_members(validated);
  return validated;
}

std::size_t Evaluator::clear_leader(std::span<const ValidatedEnsemble> ensembles, std::size_t favourite) const {
  if (!problem_.objective) return favourite;
  const MetricSample sample(*problem_.objective,
                            {problem_.data, validated_rows(), std::array{RowRange{0, validated_.count}}});
  const MetricSample::Entry holder = sample.score(ensembles[favourite].logits);
  std::size_t leader = favourite;
  double lowest = holder.loss;
  for (std::size_t i = 0; i < ensembles.size(); ++i) {
    if (i == favourite || ensembles[i].logits.rows() == 0) continue;
    const MetricSample::Entry entry = sample.score(ensembles[i].logits);
    if (entry.loss < lowest && sample.clearly_beats(entry, holder)) std::tie(leader, lowest) = std::pair(i, entry.loss);
  }
  return leader;
}

ValidatedEnsemble Evaluator::constant() const {
  // In order of time, later folds train on rows that earlier ones are validated on.
  const Splits& splits = problem_.splits;
  const Labels training = gather_labels(
      problem_.data, problem_.data.times.empty() ? splits.training_rows() : splits.folds.front().training);
  const std::vector<float> logits = problem_.head->constant_logits(training.values, training.weights);
  ValidatedEnsemble validated{.ensemble = {.name = "constant", .mixture = {.bias = {logits.begin(), logits.end()}}},
                              .candidate_name = "constant",
                              .logits = repeat_row(logits, validated_.count)};
  validated.scores = score(validated.logits, 0);
  return validated;
}

bool Evaluator::clearly_beats(const ValidatedEnsemble& better, const ValidatedEnsemble& baseline) const {
  const Matrix logits = shifted(better.logits, shift_that_undoes_steering(problem_, better.logits));
  const Examples ours = examples_of(labels_, validated_, logits);
  const Examples theirs = examples_of(labels_, validated_, baseline.logits);
  // Rows of one group are not independent evidence.
  const std::vector<std::uint32_t>& groups = problem_.data.groups;
  std::map<std::uint32_t, double> group_gains;
  for (std::size_t row = 0; row < validated_.count; ++row) {
    const Row source = scored_rows_[validated_.first + row];
    group_gains[groups.empty() ? source : groups[source]] +=
        problem_.head->total_loss(theirs.slice(row, 1), {}) - problem_.head->total_loss(ours.slice(row, 1), {});
  }
  double gains = 0;
  double squared_gains = 0;
  for (const auto& [group, gain] : group_gains) {
    gains += gain;
    squared_gains += gain * gain;
  }
  const auto units = static_cast<double>(group_gains.size());
  const double loss = problem_.head->mean_loss(ours);
  // What one unit of log-likelihood is worth, for a row of average weight.
  const double likelihood_unit =
      ours.total_weight() / static_cast<double>(validated_.count) * problem_.head->dispersion(loss);
  // A few rows with very large gains make the gains vary, yet are no reason for doubt. So the variance is at most what
  // the likelihood implies.
  const double variance = std::min(squared_gains - gains * gains / units,
                                   2 * gains * likelihood_unit * static_cast<double>(validated_.count) / units);
  // Early stopping and selection have both looked at these rows. That is worth about one unit of log-likelihood in
  // each fold, and calls for three standard errors instead of two.
  const double group_unit = likelihood_unit * static_cast<double>(validated_.count) / units;
  const double optimism = static_cast<double>(problem_.splits.scored_folds().size()) *
                          (problem_.data.groups_are_copies ? group_unit : likelihood_unit);
  const double error = std::sqrt(std::max(variance, 0.0));
  // Few groups can never give three standard errors, but luck does not take a quarter off the loss of so many rows.
  const bool is_plain = validated_.count >= 30 && loss < 0.75 * problem_.head->mean_loss(theirs);
  // Nor does it make the labels e¹⁰ times as likely, whatever their variance.
  const bool is_likely = gains > optimism + 10 * group_unit && gains > 2 * error;
  return gains > optimism + (is_plain || is_likely ? 0 : 3 * error);
}

}  // namespace adanet
