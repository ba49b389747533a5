#pragma once

#include <array>

#include "adanet/graph/image_ops.h"
#include "adanet/options/option.h"
#include "subnetworks/networks/training.h"

namespace adanet {

enum class Normalization : std::uint8_t { batch, layer, none };
constexpr std::array<const char*, 3> names_of(Normalization /*any*/) { return {"batch", "layer", "none"}; }

struct CnnOptions {
  std::string name = "cnn";
  std::vector<int> filters{32, 64};
  int convolutions = 1;
  int window = 3;
  Pooling pooling = Pooling::max;
  Normalization normalization = Normalization::batch;
  Activation activation = Activation::relu;
  std::optional<Pooling> global_pooling;
  std::vector<int> hidden{128};
  double dropout = 0;
  Augmentation augmentation;
  NetworkTraining training;

  void declare(OptionList& options);
  Problems check() const;
};

/// A convolutional network, of complexity √depth. It shares its depth as `num_layers`.
class Cnn final : public Builder {
 public:
  explicit Cnn(CnnOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  void check(const Problem& problem) const override;
  double job_bytes(const Problem& problem) const override;

 private:
  Value block(Value x, std::size_t filters, const std::string& path) const;

  CnnOptions options_;
};

}  // namespace adanet
