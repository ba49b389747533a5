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

/// A parameter that starts at one value throughout, and that weight decay leaves alone.
Value filled_parameter(Graph& graph, const std::string& path, const Shape& shape, float value);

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
/// The same along the last axis alone, as for each token of [N, tokens, inputs]. `dense` takes a whole row as its
/// inputs.
Value project(Value x, std::size_t width, const std::string& path, const DenseOptions& options = {});

/// Normalises along the last axis. Has "<path>/scales" and "<path>/offsets".
Value layer_norm(Value x, const std::string& path);

struct AttentionOptions {
  /// They must divide the width.
  std::size_t heads = 1;
  /// Of the attention weights.
  double dropout = 0;
  /// What is attended to, as [N, tokens, any width]. Unset: the input itself.
  Value sources;
};

/// Multi-head scaled dot-product attention, from [N, tokens, width] to the same. Has the projections "<path>/queries",
/// "<path>/keys", "<path>/values" and "<path>/output".
Value attention(Value x, const std::string& path, const AttentionOptions& options = {});

}  // namespace adanet
#pragma GCC visibility pop
