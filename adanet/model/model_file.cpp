#include "adanet/model/model_file.h"

#include <fmt/format.h>
#include <zlib.h>

#include <bit>
#include <cstring>

#include "adanet/base/files.h"
#include "adanet/graph/predict.h"
#include "adanet/model/stored_graph.h"
#include "adanet/model/stored_schema.h"
#include "adanet/options/json.h"
#include "model.pb.h"

namespace adanet {
namespace {

// The high bit and the line end expose a transfer that took the file for text.
constexpr std::array<char, 8> signature{'\x89', 'A', 'D', 'A', 'N', 'E', 'T', '\n'};

struct Envelope {
  std::array<char, 8> magic = signature;
  std::uint32_t version = model_format_version;
  std::uint32_t checksum = 0;
  std::uint64_t length = 0;
};
static_assert(sizeof(Envelope) == 24 && std::endian::native == std::endian::little);

std::uint32_t checksum_of(std::string_view payload) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(payload.data()), payload.size()));
}

std::string_view open_envelope(std::string_view bytes) {
  if (!bytes.starts_with({signature.data(), signature.size()})) throw InputError("this is not an adanet model file");
  Envelope envelope;
  if (bytes.size() < sizeof envelope) throw InputError("the model file is truncated");
  std::memcpy(&envelope, bytes.data(), sizeof envelope);
  if (envelope.version > model_format_version) {
    throw InputError(
        fmt::format("the model file has format version {}, and this program reads up to {}; upgrade adanet",
                    envelope.version, model_format_version));
  }
  const std::string_view payload = bytes.substr(sizeof envelope);
  if (payload.size() < envelope.length) {
    throw InputError(
        fmt::format("the model file is truncated: {} bytes are missing", envelope.length - payload.size()));
  }
  if (envelope.version == 0 || payload.size() != envelope.length || checksum_of(payload) != envelope.checksum) {
    throw InputError("the model file is damaged: its checksum does not match");
  }
  return payload;
}

void check_graph_fits_schema(const Model& model) {
  const auto shape_of = [&](const char* output) {
    return model.graph.node(model.graph.network(ensemble_network).output(output)).shape;
  };
  require(shape_of(logits_output) == Shape::rows_of(shape_of(logits_output).size()) &&
              shape_of(predictions_output) == Shape::rows_of(model.schema.prediction_width()),
          "the outputs do not suit the task");
  for (const Node& node : model.graph.nodes()) {
    require(node.kind != Node::Kind::input ||
                (node.name == features_input && node.shape == Shape::rows_of(model.schema.features.size())),
            "an input does not match the columns");
  }
}

}  // namespace

std::string serialize_model(const Model& model) {
  stored::Model message;
  store_schema(model.schema, *message.mutable_schema());
  store_graph(model.graph, *message.mutable_graph());
  message.set_description_json(to_json(model.description));

  std::string bytes(sizeof(Envelope), '\0');
  if (!message.AppendToString(&bytes)) throw std::runtime_error("the model is over the 2 GB that a file can hold");
  const std::string_view payload = std::string_view(bytes).substr(sizeof(Envelope));
  const Envelope envelope{.checksum = checksum_of(payload), .length = payload.size()};
  std::memcpy(bytes.data(), &envelope, sizeof envelope);
  return bytes;
}

Model parse_model(std::string_view bytes) {
  const std::string_view payload = open_envelope(bytes);
  try {
    stored::Model message;
    require(payload.size() <= std::numeric_limits<int>::max() &&
                message.ParseFromArray(payload.data(), static_cast<int>(payload.size())),
            "its contents cannot be decoded");
    Model model{load_schema(message.schema()), load_graph(message.graph()), parse_json(message.description_json())};
    check_graph_fits_schema(model);
    return model;
  } catch (const GraphError& error) {
    throw InputError(fmt::format("the model file is invalid: {}", error.what()));
  }
}

void save_model(const Model& model, const std::filesystem::path& path) { write_file(path, serialize_model(model)); }

Model load_model(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path file = std::filesystem::is_directory(path, ignored) ? path / model_file_name : path;
  const std::string bytes = read_file(file);
  try {
    return parse_model(bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace adanet
