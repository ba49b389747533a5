#pragma once

#include <optional>
#include <string>

#include "adanet/registry/registry.h"
#include "subnetworks/builder.h"

namespace adanet {

struct ResampledOptions {
  std::string name = "resampled";
  Choice<Builder> builder;
  bool bootstrap = false;
  std::optional<double> subsample;
  std::optional<std::string> file;
  bool allow_overlap = false;

  void declare(OptionList& options);
  Problems check() const;
};

/// Another builder, trained on rows of its own. It is still scored on the search's held-out rows.
class Resampled final : public Builder {
 public:
  Resampled(ResampledOptions options, const Registry& registry)
      : options_(std::move(options)), inner_(registry.make(options_.builder)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override { return inner_->build(context); }
  TrainOpSpec train_op(TrainContext& context) const override { return inner_->train_op(context); }
  Setting hparams() const override;
  double job_bytes(const Problem& problem) const override;
  void check(const Problem& problem) const override;
  std::optional<Dataset> training_rows(const BuildContext::Job& job) const override;

 private:
  const Dataset& rows_of_file(const Problem& problem) const;

  ResampledOptions options_;
  std::shared_ptr<const Builder> inner_;
};

}  // namespace adanet
