#pragma once

// Parameters apart from their graph: in memory, on a stream or at a path. Readers tell the format from the bytes, take
// graph files and model files too, and throw an InputError for anything else. `assign` and `Module::load` put what
// they read to use.

#include <filesystem>
#include <iosfwd>
#include <string>

#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

enum class ParameterFormat : std::uint8_t {
  safetensors,
  /// A graph file with nothing but parameters.
  adanet,
};

std::string serialize_parameters(const Parameters& parameters, ParameterFormat format);
Parameters parse_parameters(std::string_view bytes);

void write_parameters(const Parameters& parameters, std::ostream& stream, ParameterFormat format);
/// Reads to the end of the stream.
Parameters read_parameters(std::istream& stream);

/// The extension, .safetensors or .adanet, gives the format.
void save_parameters(const Parameters& parameters, const std::filesystem::path& path);
Parameters load_parameters(const std::filesystem::path& path);

}  // namespace adanet
#pragma GCC visibility pop
