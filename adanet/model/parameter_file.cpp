#include "adanet/model/parameter_file.h"

#include <iterator>

#include "adanet/model/format/envelope.h"
#include "adanet/model/format/parse_file.h"
#include "adanet/model/format/safetensors.h"
#include "adanet/model/graph_file.h"

namespace adanet {

std::string serialize_parameters(const Parameters& parameters, ParameterFormat format) {
  if (format == ParameterFormat::safetensors) return to_safetensors(parameters);
  Graph graph;
  for (const auto& [path, parameter] : parameters) graph.share(path, parameter);
  return serialize_graph(graph);
}

Parameters parse_parameters(std::string_view bytes) {
  return is_sealed(bytes) ? parse_graph(bytes).parameters() : parse_safetensors(bytes);
}

void write_parameters(const Parameters& parameters, std::ostream& stream, ParameterFormat format) {
  if (!(stream << serialize_parameters(parameters, format))) throw std::runtime_error("cannot write the parameters");
}

Parameters read_parameters(std::istream& stream) {
  return parse_parameters(std::string(std::istreambuf_iterator<char>(stream), {}));
}

void save_parameters(const Parameters& parameters, const std::filesystem::path& path) {
  const bool own = path.extension() == ".adanet";
  if (!own && path.extension() != ".safetensors") {
    throw InputError(path.string() + ": a parameter file's name must end in .safetensors or .adanet");
  }
  write_file(path, serialize_parameters(parameters, own ? ParameterFormat::adanet : ParameterFormat::safetensors));
}

Parameters load_parameters(const std::filesystem::path& path) { return parse_file(path, parse_parameters); }

}  // namespace adanet
