#include "adanet/model/graph_file.h"

#include "adanet/model/format/envelope.h"
#include "adanet/model/format/parse_file.h"
#include "adanet/model/format/stored_graph.h"
#include "adanet/system/files.h"
#include "model.pb.h"

namespace adanet {

std::string serialize_graph(const Graph& graph) {
  stored::Model message;
  store_graph(graph, *message.mutable_graph());
  return seal(message);
}

Graph parse_graph(std::string_view bytes) {
  try {
    return load_graph(unseal(bytes).graph());
  } catch (const GraphError& error) {
    throw InputError(std::string("the graph file is invalid: ") + error.what());
  }
}

void save_graph(const Graph& graph, const std::filesystem::path& path) { write_file(path, serialize_graph(graph)); }

Graph load_graph(const std::filesystem::path& path) { return parse_file(path, parse_graph); }

}  // namespace adanet
