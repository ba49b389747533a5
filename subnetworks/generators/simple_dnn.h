#pragma once

#include "subnetworks/generator.h"
#include "subnetworks/networks/dnn.h"

namespace adanet {

struct SimpleDnnOptions {
  int layer_size = 32;
  int initial_num_layers = 0;
  double dropout = 0;
  NetworkTraining training;

  void declare(OptionList& options);
  Problems check() const;
  /// Throws an InputError if even the shallowest network is too large on this data.
  void check_first_network(const Problem& problem) const;

  /// That of the newest member.
  std::size_t depth_after(const FrozenEnsemble& previous) const;
  /// Named "linear", "1_layer_dnn" and so on.
  DnnOptions network(std::size_t depth) const;
};

/// ReLU networks of depths d and d + 1, where d is the depth of the newest member.
class SimpleDnn final : public Generator {
 public:
  explicit SimpleDnn(const SimpleDnnOptions& options) : options_(options) {}

  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override { options_.check_first_network(problem); }

 private:
  SimpleDnnOptions options_;
};

}  // namespace adanet
