#pragma once

// Recording functions as a graph's named networks, and calling those on real arrays.

#include <functional>
#include <string>
#include <vector>

#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

using Values = std::vector<Value>;
using Function = std::function<Values(const Values& inputs)>;

/// Where recordings without a name go, one after another.
inline constexpr const char* default_network = "default";

/// Calls `function` on new inputs of these shapes, and keeps what it does as a network. Its outputs are named
/// "output_0", "output_1" and so on.
Values record(Graph& graph, const std::string& name, const std::vector<Shape>& inputs, const Function& function);
Values record(Graph& graph, const std::vector<Shape>& inputs, const Function& function);

/// A graph of only what these values need, with them as its default network. It shares their parameters' values.
Graph extract(const Values& outputs);

/// A network's outputs for these inputs, both in order. A batched input has a row for each row of the batch.
std::vector<Matrix> call(const Graph& graph, std::string_view network, const std::vector<ConstView>& inputs);

}  // namespace adanet
#pragma GCC visibility pop
