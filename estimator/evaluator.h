#pragma once

#include "ensemble/ensembler.h"
#include "ensemble/strategy.h"
#include "subnetworks/problem.h"

namespace adanet {

inline constexpr const char* adanet_loss_metric = "adanet_loss";

/// An ensemble, and how it does on rows that neither its members nor its weights learned from.
struct JudgedEnsemble {
  FrozenEnsemble ensemble;
  std::string candidate_name;
  std::string ensembler_name;
  /// `adanet_loss`, then the head's metrics and the user's.
  Scores scores;
  /// For the splits' judged rows.
  Matrix logits;
  /// The mixtures behind those, one for each of the splits' cross-fits.
  std::vector<Mixture> cross_fitted;
};

/// An ensemble that is still to be given weights and scores.
struct Judging {
  const EnsembleCandidate& candidate;
  const Ensembler& ensembler;
  const FrozenEnsemble& previous;
  std::size_t iteration = 0;
  Deadline deadline;
  /// A cross-fit starts from its own earlier mixture: the previous ensemble's final one has seen the rows it judges.
  std::span<const Mixture> previous_cross_fitted;
};

/// A leaderboard's entry for an ensemble that was not judged: it has the metrics of `like`, each NaN.
JudgedEnsemble unjudged(const Judging& judging, Scores like);

/// Scores subnetworks and ensembles from their cached outputs.
class Evaluator {
 public:
  explicit Evaluator(const Problem& problem);

  /// A residual subnetwork is scored on top of `previous`.
  Scores score(const FrozenSubnetwork& subnetwork, const JudgedEnsemble& previous) const;

  /// Weights fitted and judged on the same rows would always favour the larger ensemble. So each part of the rows is
  /// judged with weights fitted on other parts, and only the weights that are kept are fitted on all.
  JudgedEnsemble judge(const Judging& judging) const;

  /// The weights that `judge` would keep.
  Mixture fit(const Judging& judging) const;

  /// The ensemble with no members: the best constant for the training rows.
  JudgedEnsemble constant() const;

  /// Whether `better`'s loss is below `baseline`'s by more than chance would explain.
  bool clearly_beats(const JudgedEnsemble& better, const JudgedEnsemble& baseline) const;

 private:
  MixingTask task_on(const Judging& judging, std::span<const RowRange> rows) const;
  Mixture fit(const Judging& judging, std::span<const RowRange> rows) const;
  Scores metrics(ConstView judged_logits) const;
  Scores score(ConstView judged_logits, double penalty) const;

  const Problem& problem_;
  std::vector<Row> scored_rows_;
  Labels labels_;
  RowRange judged_;
};

}  // namespace adanet
