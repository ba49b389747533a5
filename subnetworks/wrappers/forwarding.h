#pragma once

#include "subnetworks/builder.h"

namespace adanet {

/// Acts as another builder, but for its name and whatever else a subclass overrides.
class ForwardingBuilder : public Builder {
 public:
  Subnetwork build(BuildContext& context) const override { return inner().build(context); }
  TrainOpSpec train_op(TrainContext& context) const override { return inner().train_op(context); }
  Setting hparams() const override { return inner().hparams(); }
  double job_bytes(const Problem& problem) const override { return inner().job_bytes(problem); }
  void check(const Problem& problem) const override { inner().check(problem); }
  std::optional<double> loss_to_beat() const override { return inner().loss_to_beat(); }
  std::optional<Random> stream(const Random& search) const override { return inner().stream(search); }

  std::optional<std::size_t> most_rows() const override { return inner().most_rows(); }
  std::optional<Dataset> training_rows(const BuildContext::Job& job) const override {
    return inner().training_rows(job);
  }

 protected:
  virtual const Builder& inner() const = 0;
};

}  // namespace adanet
