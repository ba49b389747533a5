#pragma once

// A graph file is a model file without a schema: nodes, parameters and named networks.

#include <filesystem>
#include <string>
#include <string_view>

#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

std::string serialize_graph(const Graph& graph);
/// Also reads the graph of a model file. Parameters come back frozen. Throws an InputError for unusable bytes.
Graph parse_graph(std::string_view bytes);

void save_graph(const Graph& graph, const std::filesystem::path& path);
Graph load_graph(const std::filesystem::path& path);

}  // namespace adanet
#pragma GCC visibility pop
