#pragma once

#include <memory>
#include <vector>

#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"
#include "heads/metric.h"

namespace adanet {

/// Where to write the derivatives of each row's weighted loss by its logits. Each has the logits' shape, or is empty
/// if it is not wanted.
struct Derivatives {
  View gradient;
  /// The diagonal of the row's Hessian.
  View hessian;
  /// For a head that `couples_logits`: u such that the Hessian's entry (a, b) off the diagonal is −u[a]·u[b].
  View coupling;
};

/// A task: its loss and derivatives, its predictions and its metrics.
class Head {
 public:
  virtual ~Head() = default;

  virtual std::size_t logits_dimension() const = 0;
  virtual bool couples_logits() const { return false; }

  /// The weighted sum of the rows' losses, on the scale of the logits.
  virtual double total_loss(const Examples& examples, const Derivatives& derivatives) const = 0;
  /// What turns that loss into the target's own units.
  virtual double loss_scale() const { return 1; }
  /// What to divide the loss by to get a negative log-likelihood, for a model of this mean loss.
  virtual double dispersion(double /*mean_loss*/) const { return 1; }

  /// The logits of the best model that ignores the features.
  virtual std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const = 0;

  /// The probability of each class, or the predicted label.
  virtual Value predictions(Value logits) const = 0;
  /// Logits for a network whose output is in the labels' own units. Only regression tells the two apart.
  virtual Value logits_from_unscaled(Value output) const { return output; }

  /// An empty accumulator of `loss`, `average_loss` and the task's own metrics. The head must outlive it.
  MetricSet metrics() const;
  /// Those metrics in one pass.
  Scores score(const Examples& examples) const;

  /// The weighted mean of the rows' losses, on the scale of the logits.
  double mean_loss(const Examples& examples) const;
  /// A batch's weighted loss over its number of rows, as a value to minimise. `weights` may be unset. The head must
  /// outlive the graph.
  Value loss(Value logits, Value labels, Value weights) const;

 protected:
  virtual void add_task_metrics(MetricSet& metrics) const = 0;
};

std::unique_ptr<Head> make_head(const Target& target);

}  // namespace adanet
