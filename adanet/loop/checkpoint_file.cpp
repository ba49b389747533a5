#include "adanet/loop/checkpoint_file.h"

#include <fmt/format.h>

#include "adanet/base/archive.h"
#include "adanet/base/hash.h"
#include "adanet/loop/compression.h"
#include "adanet/system/files.h"

namespace adanet {
namespace {

// A file is the magic word, the version, the hash of the payload seeded with the version, and the payload. That is a
// zstd frame, except in version 1.
constexpr std::string_view magic = "ADANETCK";
constexpr std::uint64_t format_version = 2;
constexpr std::size_t field_size = 8;
constexpr std::size_t header_size = 3 * field_size;

}  // namespace

void write_checkpoint(const std::filesystem::path& path, std::string_view contents) {
  const std::string payload = compressed(contents);
  std::uint64_t version = format_version;
  std::uint64_t checksum = hash_of(payload, version);
  try {
    AtomicFile file(path);
    file.stream() << magic << Archive::encode(version) << Archive::encode(checksum) << payload;
    file.commit();
  } catch (const std::runtime_error& error) {
    throw StorageError(error.what());
  }
}

std::string read_checkpoint(const std::filesystem::path& path) {
  std::string bytes = read_file(path);
  if (bytes.size() < header_size || !bytes.starts_with(magic)) throw InputError(path.string() + " is no checkpoint");
  std::uint64_t version = 0;
  std::uint64_t checksum = 0;
  Archive::decode(std::string_view(bytes).substr(field_size, field_size), version);
  Archive::decode(std::string_view(bytes).substr(2 * field_size, field_size), checksum);
  bytes.erase(0, header_size);
  if (checksum != hash_of(bytes, version)) throw InputError(path.string() + " does not match its checksum");
  if (version > format_version) {
    throw NewerCheckpoint(fmt::format("{} has format version {}, and this adanet reads up to {}; upgrade it",
                                      path.string(), version, format_version));
  }
  return version == 1 ? bytes : decompressed(bytes);
}

}  // namespace adanet
