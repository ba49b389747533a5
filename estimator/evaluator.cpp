#include "estimator/evaluator.h"

#include <fmt/format.h>

#include <cmath>

#include "adanet/base/parallel.h"
#include "heads/scorer.h"

namespace adanet {
namespace {

void drop_unweighted_members(FrozenEnsemble& ensemble) {
  std::vector<Member> kept;
  for (std::size_t j = 0; j < ensemble.members.size(); ++j) {
    if (ensemble.mixture.weights[j] != 0) kept.push_back(ensemble.members[j]);
  }
  ensemble.members = std::move(kept);
  std::erase(ensemble.mixture.weights, 0.0);
}

}  // namespace

Evaluator::Evaluator(const Problem& problem)
    : problem_(problem),
      scored_rows_(problem.splits.scored_rows()),
      labels_(gather_labels(problem.data, scored_rows_)),
      judged_(problem.splits.judged()) {}

Scores Evaluator::metrics(ConstView judged_logits) const {
  return Scorer(problem_.schema, *problem_.head, problem_.metrics)
      .score(examples_of(labels_, judged_, judged_logits), problem_.data.features,
             std::span(scored_rows_).subspan(judged_.first, judged_.count));
}

Scores Evaluator::score(const FrozenSubnetwork& subnetwork) const {
  return metrics(subnetwork.outputs.view().slice(judged_.first, judged_.count));
}

Scores Evaluator::score(ConstView judged_logits, double penalty) const {
  Scores scores = metrics(judged_logits);
  const double loss = problem_.head->mean_loss(examples_of(labels_, judged_, judged_logits));
  scores.insert(scores.begin(), {adanet_loss_metric, loss + penalty, Direction::lower});
  return scores;
}

JudgedEnsemble Evaluator::judge(const EnsembleCandidate& candidate, const Ensembler& ensembler,
                                const FrozenEnsemble& previous, std::size_t iteration) const {
  JudgedEnsemble judged{
      .ensemble = {fmt::format("t{}_{}_{}", iteration, candidate.name, ensembler.name()), candidate.members},
      .candidate_name = candidate.name,
      .ensembler_name = ensembler.name(),
      .logits = Matrix(judged_.count, problem_.head->logits_dimension())};
  const auto fit = [&](std::span<const RowRange> rows) {
    return ensembler.fit({*problem_.head, candidate.members, labels_, rows, previous});
  };
  const auto predict = [&](const Mixture& mixture, RowRange rows) {
    mix(candidate.members, mixture, rows.first, judged.logits.view().slice(rows.first - judged_.first, rows.count));
  };

  const std::vector<CrossFit>& cross_fits = problem_.splits.cross_fits;
  const RowRange all_rows{0, labels_.values.rows()};
  Mixture& mixture = judged.ensemble.mixture;
  parallel_for(1 + cross_fits.size(), [&](std::size_t task) {
    if (task == 0) {
      mixture = fit({&all_rows, 1});
    } else {
      predict(fit(cross_fits[task - 1].fitted), cross_fits[task - 1].judged);
    }
  });
  if (cross_fits.empty()) predict(mixture, all_rows);

  judged.scores = score(judged.logits, ensembler.penalty(candidate.members, mixture));
  if (candidate.weights_choose_members) drop_unweighted_members(judged.ensemble);
  return judged;
}

JudgedEnsemble Evaluator::constant() const {
  const Labels training = gather_labels(problem_.data, problem_.splits.training_rows());
  const std::vector<float> logits = problem_.head->constant_logits(training.values, training.weights);
  JudgedEnsemble judged{.ensemble = {.name = "constant", .mixture = {.bias = {logits.begin(), logits.end()}}},
                        .candidate_name = "constant",
                        .logits = repeat_row(logits, judged_.count)};
  judged.scores = score(judged.logits, 0);
  return judged;
}

bool Evaluator::clearly_beats(const JudgedEnsemble& better, const JudgedEnsemble& baseline) const {
  const Examples ours = examples_of(labels_, judged_, better.logits);
  const Examples theirs = examples_of(labels_, judged_, baseline.logits);
  double gains = 0;
  double squared_gains = 0;
  for (std::size_t row = 0; row < judged_.count; ++row) {
    const double gain =
        problem_.head->total_loss(theirs.slice(row, 1), {}) - problem_.head->total_loss(ours.slice(row, 1), {});
    gains += gain;
    squared_gains += gain * gain;
  }
  // Three standard errors, not two: early stopping and selection have both looked at these rows.
  const double variance = squared_gains - gains * gains / static_cast<double>(judged_.count);
  return gains > 3 * std::sqrt(std::max(variance, 0.0));
}

}  // namespace adanet
