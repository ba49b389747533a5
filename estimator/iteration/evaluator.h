#pragma once

#include "ensemble/ensembler.h"
#include "ensemble/strategy.h"
#include "subnetworks/problem.h"

namespace adanet {

enum class Tuning : std::uint8_t;

inline constexpr const char* adanet_loss_metric = "adanet_loss";

/// An ensemble, and how it does on rows that neither its members nor its weights learned from.
struct ValidatedEnsemble {
  FrozenEnsemble ensemble;
  std::string candidate_name;
  std::string ensembler_name;
  /// `adanet_loss`, then the head's metrics and the user's.
  Scores scores;
  /// For the splits' validated rows.
  Matrix logits;
  /// The mixtures behind those, one for each of the splits' cross-fits.
  std::vector<Mixture> cross_fitted;
};

/// Its logits again, from its members' outputs. They lack the part of any that only some cross-fits gave a weight.
Matrix mix_again(const ValidatedEnsemble& validated, const Problem& problem);

/// An ensemble that is still to be given weights and scores.
struct EnsembleTask {
  const EnsembleCandidate& candidate;
  const Ensembler& ensembler;
  const FrozenEnsemble& previous;
  std::size_t iteration = 0;
  Deadline deadline;
  /// A cross-fit starts from its own earlier mixture: the previous ensemble's final one has seen the rows it validates.
  std::span<const Mixture> previous_cross_fitted;
};

/// A leaderboard's entry for an ensemble that was not validated: it has the metrics of `like`, each NaN.
ValidatedEnsemble unvalidated(const EnsembleTask& task, Scores like);

/// Scores subnetworks and ensembles from their cached outputs.
class Evaluator {
 public:
  explicit Evaluator(const Problem& problem);

  /// A residual subnetwork is scored on top of `previous`.
  Scores score(const FrozenSubnetwork& subnetwork, const ValidatedEnsemble& previous) const;

  /// Weights fitted and validated on the same rows would always favour the larger ensemble. So each part of the rows is
  /// validated with weights fitted on other parts, and only the weights that are kept are fitted on all.
  ValidatedEnsemble cross_validate(const EnsembleTask& task) const;

  /// The position of the best ensemble in the problem's objective, if it is clearly ahead of the one that the loss
  /// favours. Otherwise that one's.
  std::size_t clear_leader(std::span<const ValidatedEnsemble> ensembles, std::size_t favourite) const;

  /// The ensemble with no members: the best constant for the training rows.
  ValidatedEnsemble constant() const;

  /// Whether `better`'s loss is below `baseline`'s by more than chance would explain.
  bool clearly_beats(const ValidatedEnsemble& better, const ValidatedEnsemble& baseline) const;

 private:
  MixingTask task_on(const EnsembleTask& task, std::span<const RowRange> rows) const;
  /// Returns whether the problem's objective changed the mixture.
  bool steer_on(const EnsembleTask& task, std::span<const RowRange> rows, Mixture& mixture) const;
  void add_tempering(ValidatedEnsemble& validated) const;
  std::span<const Row> validated_rows() const;
  Scores metrics(ConstView validated_logits, Tuning tuning) const;
  Scores score(ConstView validated_logits, double penalty) const;

  const Problem& problem_;
  std::vector<Row> scored_rows_;
  Labels labels_;
  RowRange validated_;
};

}  // namespace adanet
