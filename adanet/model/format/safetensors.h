#pragma once

#include <string>
#include <string_view>

#include "adanet/graph/graph.h"

namespace adanet {

/// A float32 tensor for each parameter, under its path.
std::string to_safetensors(const Parameters& parameters);
/// The same, and the lists that ops hold, such as a forest's trees, as "attributes:<node>/<attribute>".
std::string to_safetensors(const Graph& graph);

/// Passes over ops' lists and empty tensors. Throws an InputError if the bytes are malformed or a tensor is not of
/// floating-point numbers.
Parameters parse_safetensors(std::string_view bytes);

}  // namespace adanet
