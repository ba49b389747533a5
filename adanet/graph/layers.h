#pragma once

// Ops together with their parameters. A layer's path names them, and must be unique within the subnetwork.

#include <array>
#include <string>

#include "adanet/graph/ops.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A parameter drawn from N(0, deviation²).
Value normal_parameter(Graph& graph, const std::string& path, const Shape& shape, double deviation,
                       Learning learning = {});
/// A parameter drawn evenly from ±bound.
Value uniform_parameter(Graph& graph, const std::string& path, const Shape& shape, double bound,
                        Learning learning = {});

/// How a dense layer's parameters start and learn.
enum class Initialization : std::uint8_t {
  /// Glorot-uniform weights and a zero bias.
  glorot,
  /// W·x / √inputs + b, with W and b from N(0, 1) and b learning at a tenth of the rate. One learning rate then suits
  /// every width. The factor is folded into W's start and rate, which under Adam is the same thing.
  scaled,
};
constexpr std::array<const char*, 2> names_of(Initialization /*any*/) { return {"glorot", "scaled"}; }

struct DenseOptions {
  Initialization initialization = Initialization::glorot;
  /// Start from zero weights.
  bool zero = false;
  /// The bias to start from, if not the initialization's own.
  std::span<const float> bias;
};

/// A fully connected layer with the parameters "<path>/weights" and "<path>/bias".
Value dense(Value x, std::size_t width, const std::string& path, const DenseOptions& options = {});

}  // namespace adanet
#pragma GCC visibility pop
