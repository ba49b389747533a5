#pragma once

#include <optional>
#include <string>

#include "adanet/options/declare.h"
#include "subnetworks/builder.h"

namespace adanet {

struct SavedModelOptions {
  std::string name = "saved_model";
  std::string file;
  std::optional<double> complexity;
  bool allow_overlap = false;

  void declare(OptionList& options);
};

/// The result of an earlier search, as a candidate that only predicts.
class SavedModel final : public Builder {
 public:
  explicit SavedModel(SavedModelOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  void check(const Problem& problem) const override;

 private:
  struct Loaded;
  const Loaded& load(const Problem& problem) const;

  SavedModelOptions options_;
};

}  // namespace adanet
