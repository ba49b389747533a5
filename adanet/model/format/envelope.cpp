#include "adanet/model/format/envelope.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include "adanet/base/error.h"
#include "model.pb.h"

namespace adanet {
namespace {

// The high bit and the line end expose a transfer that took the file for text.
constexpr std::array<char, 8> signature{'\x89', 'A', 'D', 'A', 'N', 'E', 'T', '\n'};

struct Envelope {
  std::array<char, 8> magic = signature;
  std::uint32_t version = 0;
  std::uint32_t checksum = 0;
  std::uint64_t length = 0;
};
static_assert(sizeof(Envelope) == 24 && std::endian::native == std::endian::little);

std::uint32_t checksum_of(std::string_view payload) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(payload.data()), payload.size()));
}

// The oldest that has all which predicting goes by, so that a server need be upgraded only for a model that needs it.
std::uint32_t version_for(const stored::Model& message) {
  const auto decides = [](const stored::Target& each) {
    return each.has_threshold() || each.class_offsets_size() > 0 || each.class_costs_size() > 0;
  };
  const auto lists_terms = [](const stored::Feature& each) { return each.part() == "term"; };
  const auto looks_up = [](const stored::Node& each) {
    return each.op().type() == "find_combinations" || each.op().type() == "embedding_bag";
  };
  if (std::ranges::any_of(message.schema().features(), lists_terms) ||
      std::ranges::any_of(message.graph().nodes(), looks_up))
    return 4;
  return std::ranges::any_of(message.schema().targets(), decides) ? 3 : 2;
}

/// The payload is what follows it.
Envelope open_envelope(std::string_view bytes) {
  if (!is_sealed(bytes)) throw InputError("this is not an adanet model file");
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
  return envelope;
}

}  // namespace

bool is_sealed(std::string_view bytes) { return bytes.starts_with({signature.data(), signature.size()}); }

std::string seal(const stored::Model& message) {
  std::string bytes(sizeof(Envelope), '\0');
  if (!message.AppendToString(&bytes)) throw std::runtime_error("the model is over the 2 GB that a file can hold");
  const std::string_view payload = std::string_view(bytes).substr(sizeof(Envelope));
  const Envelope envelope{.version = version_for(message), .checksum = checksum_of(payload), .length = payload.size()};
  std::memcpy(bytes.data(), &envelope, sizeof envelope);
  return bytes;
}

stored::Model unseal(std::string_view bytes) {
  const Envelope envelope = open_envelope(bytes);
  const std::string_view payload = bytes.substr(sizeof envelope);
  stored::Model message;
  if (payload.size() > std::numeric_limits<int>::max() ||
      !message.ParseFromArray(payload.data(), static_cast<int>(payload.size()))) {
    throw InputError("the model file is invalid: its contents cannot be decoded");
  }
  // The checksum does not cover the version.
  if (envelope.version > 1 && envelope.version != version_for(message))
    throw InputError("the model file is damaged: its format version does not suit its contents");
  return message;
}

}  // namespace adanet
