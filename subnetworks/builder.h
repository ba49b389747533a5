#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "adanet/base/clock.h"
#include "subnetworks/frozen.h"
#include "subnetworks/problem.h"
#include "subnetworks/summary_sink.h"
#include "subnetworks/train_op.h"

#pragma GCC visibility push(default)
namespace adanet {

struct JobResources;

/// What a builder is given for one job: one candidate on one fold.
class BuildContext {
 public:
  struct Job {
    const Problem& problem;
    const FrozenEnsemble& previous_ensemble;
    std::size_t fold = 0;
    /// Derives from the seed, the iteration, the candidate's name and the fold.
    Random random;
    /// Preparations that take long should call `throw_if_passed` on it now and then.
    Deadline deadline;
    /// "t<iteration>_<builder name>".
    std::string subnetwork;
    std::uint64_t seed = 0;
    std::size_t iteration = 0;
    /// The library's own, behind `step`, `summaries`, `assets` and `warn` below. Null outside a search.
    const JobResources* resources = nullptr;
  };

  BuildContext(Job job, Graph& graph) : job_(std::move(job)), graph_(graph) {}

  Graph& graph() const { return graph_; }
  const Job& job() const { return job_; }
  const Problem& problem() const { return job_.problem; }
  const Schema& schema() const { return problem().schema; }
  /// The one to train on: its loss counts `head.class_weights`, which the problem's does not.
  const Head& head() const { return problem().weighted_head ? *problem().weighted_head : *problem().head; }
  const Fold& fold() const { return problem().splits.folds[job_.fold]; }
  std::size_t logits_dimension() const { return head().logits_dimension(); }

  /// The columns as the schema encodes them: NaN for missing values, and categories as codes.
  Value features() const;
  /// The columns ready for a network: numbers standardised, missing values filled and flagged, categories one-hot.
  Value dense_features() const;
  /// The columns as [N, columns, width], numbers first. A number scales a learned vector, and a category picks one.
  Value column_tokens(std::size_t width) const;
  /// Only a loss may depend on the labels: they are absent when predicting.
  Value labels() const;
  /// The same goes for the rows' weights, of shape [N, 1]. Unset if the rows have none.
  Value weights() const;
  /// The best logits that ignore the features, on this fold's training rows.
  const std::vector<float>& constant_logits() const;
  /// `training` in training steps, and `predicting` at all other times. Only the second reaches the saved model.
  Value if_training(Value training, Value predicting) const;

  const FrozenEnsemble& previous_ensemble() const { return job_.previous_ensemble; }
  // These add frozen parts to this job's graph. They come from this fold's models, so no held-out row leaks.
  /// Unset if the member has no such layer. Besides its `layers` it has "logits", and perhaps "last_layer".
  Value frozen_layer(const FrozenSubnetwork& member, const std::string& layer) const;
  Value previous_logits() const;

  /// What a value of this job's graph is for these rows of the problem, with its parameters as they stand.
  Matrix compute(Value value, std::span<const Row> rows) const;

  /// The job's step counter.
  std::int64_t step() const;
  SummarySink& summaries() const;
  /// This job's own folder, `assets/<subnetwork>/fold_<k>` in the run folder, or else a temporary one. It is made on
  /// first use.
  std::filesystem::path assets() const;
  /// Shows the user a warning, under the subnetwork's name.
  void warn(const std::string& message) const;

 private:
  Job job_;
  Graph& graph_;
};

/// The same, once the subnetwork is built.
class TrainContext : public BuildContext {
 public:
  TrainContext(const BuildContext& context, Subnetwork subnetwork)
      : BuildContext(context), subnetwork_(std::move(subnetwork)) {}

  const Subnetwork& subnetwork() const { return subnetwork_; }
  /// The head's loss on the subnetwork's logits, to which a residual one adds the previous ensemble's.
  Value loss() const;
  /// The subnetwork's logits for the fold's held-out rows, with its parameters as they stand.
  Matrix predict_heldout() const;

 private:
  Subnetwork subnetwork_;
};

/// Describes one candidate. Its folds are built and trained on several threads at once.
class Builder {
 public:
  static constexpr const char* kind = "builder";
  virtual ~Builder() = default;

  /// Unique within an iteration. Letters, digits, '_', '-' and '.' only.
  virtual std::string name() const = 0;
  virtual Subnetwork build(BuildContext& context) const = 0;
  /// The op may keep references to the context's graph and problem, which outlive it.
  virtual TrainOpSpec train_op(TrainContext& context) const = 0;

  /// The settings to record in this candidate's report.
  virtual Setting hparams() const { return Setting::Map(); }
  /// About how many bytes one job needs. One that would pass `search.memory_limit` gets a sample, or is skipped.
  virtual double job_bytes(const Problem& /*problem*/) const { return 0; }

  /// Throws an InputError if this candidate cannot be used on the problem. A pool asks before anything trains.
  virtual void check(const Problem& /*problem*/) const {}

  /// Rows of its own for a job to train on, in place of the fold's. Their groups and times may be left empty.
  virtual std::optional<Dataset> training_rows(const BuildContext::Job& /*job*/) const { return std::nullopt; }
  /// If set, the first fold trains first, and the others only if its `Report::first_fold_loss` is at most this.
  virtual std::optional<double> loss_to_beat() const { return std::nullopt; }
  /// What its jobs' random streams derive from, given the search's. Unset: its iteration and its name.
  virtual std::optional<Random> stream(const Random& /*search*/) const { return std::nullopt; }

  /// If set, a job whose fold has more training rows gets a fold with a sample of about this many.
  virtual std::optional<std::size_t> most_rows() const { return std::nullopt; }
};

}  // namespace adanet
#pragma GCC visibility pop
