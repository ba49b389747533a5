#pragma once

#include <memory>
#include <vector>

#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"
#include "heads/metric.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Where to write the derivatives of each row's weighted loss by its logits. Each has the logits' shape, or is empty
/// if it is not wanted.
struct Derivatives {
  View gradient;
  /// The diagonal of the row's Hessian. A loss with no curvature gives that of a parabola which lies above it.
  View hessian;
  /// For a head that `couples_logits`: u such that the Hessian's entry (a, b) off the diagonal is −u[a]·u[b], where a
  /// and b are in one of the `logit_ranges`. Across ranges the Hessian is zero.
  View coupling;

  Derivatives slice(std::size_t first, std::size_t count) const {
    return {gradient.slice(first, count), hessian.slice(first, count), coupling.slice(first, count)};
  }
};

/// The columns of the logits that belong to one head.
struct LogitRange {
  /// Empty unless there are several heads.
  std::string name;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// The function that turns the mean of an outcome into the logit that predicts it.
enum class Link : std::uint8_t { identity, log_odds, log };

/// A task: its loss and derivatives, its predictions and its metrics.
class Head {
 public:
  virtual ~Head() = default;

  virtual std::size_t logits_dimension() const = 0;
  /// Several heads share one matrix of logits, side by side. Any other head has one range, of all the columns.
  virtual std::vector<LogitRange> logit_ranges() const { return {{.count = logits_dimension()}}; }
  virtual bool couples_logits() const { return false; }

  /// The weighted sum of the rows' losses, on the scale of the logits. It must not allocate.
  virtual double total_loss(const Examples& examples, const Derivatives& derivatives) const = 0;
  /// The same in the targets' own units, as it is reported.
  virtual double reported_loss(const Examples& examples) const { return total_loss(examples, {}) * loss_scale(); }
  /// What turns the one into the other. For targets of different scales it is only their mean.
  virtual double loss_scale() const { return 1; }
  /// What to divide the loss by to get a negative log-likelihood, for a model of this mean loss.
  virtual double dispersion(double /*mean_loss*/) const { return 1; }
  /// One logit's loss as a multiple of cross-entropy or half the squared error, for which trees' penalties are stated.
  virtual double loss_multiple() const { return 1; }
  /// Whether the loss is a parabola, so that Newton's step cannot overshoot.
  virtual bool is_quadratic() const { return false; }

  /// The logits of the best model that ignores the features.
  virtual std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const = 0;

  /// For learners that average labels instead of following a gradient. Each logit has an outcome, such as a class's
  /// indicator, and a link. A head that gives no links cannot be learned that way.
  virtual std::vector<Link> links() const { return {}; }
  virtual Matrix outcomes(ConstView labels) const { return Matrix(labels); }

  /// For each target in turn: the probability of each class, or the predicted label.
  virtual Value predictions(Value logits) const = 0;
  /// Logits for a network whose output is in the labels' own units. Only regression tells the two apart.
  virtual Value logits_from_unscaled(Value output) const { return output; }

  /// An empty accumulator of `loss`, `average_loss` and the task's own metrics. The head must outlive it.
  MetricSet metrics() const;
  /// Those metrics in one pass.
  Scores score(const Examples& examples) const;
  /// `predictions` for logits that are at hand.
  Matrix predict(ConstView logits) const;

  /// The weighted mean of the rows' losses, on the scale of the logits.
  double mean_loss(const Examples& examples) const;
  /// A batch's weighted loss over its number of rows, as a value to minimise. `weights` may be unset. The head must
  /// outlive the graph.
  Value loss(Value logits, Value labels, Value weights) const;

 protected:
  virtual void add_task_metrics(MetricSet& metrics) const = 0;
};

/// The built-in head for these targets, with its default options. Binary targets make a multilabel head, numbers a
/// regression, and any other mixture a head for each.
std::unique_ptr<Head> make_head(std::span<const Target> targets);
std::unique_ptr<Head> make_head(const Target& target);

}  // namespace adanet
#pragma GCC visibility pop
