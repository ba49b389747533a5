#include "adanet/events/records.h"

#include <bit>
#include <boost/crc.hpp>
#include <cstring>

#include "adanet/base/error.h"

namespace adanet::events {
namespace {

static_assert(std::endian::native == std::endian::little, "event files are little-endian");

constexpr std::size_t length_size = sizeof(std::uint64_t);
constexpr std::size_t checksum_size = sizeof(std::uint32_t);

template <class T>
T read_number(std::string_view bytes) {
  T number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

template <class T>
std::string bytes_of(T number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

void append_checked(std::string_view bytes, std::string& file) {
  file.append(bytes).append(bytes_of(masked_crc32c(bytes)));
}

std::optional<std::string_view> take_checked(std::string_view& file, std::uint64_t size) {
  if (file.size() < checksum_size || file.size() - checksum_size < size) return std::nullopt;
  const std::string_view bytes = file.substr(0, size);
  if (read_number<std::uint32_t>(file.substr(size)) != masked_crc32c(bytes)) {
    throw InputError("a record's checksum is wrong");
  }
  file.remove_prefix(size + checksum_size);
  return bytes;
}

}  // namespace

std::uint32_t crc32c(std::string_view bytes) {
  constexpr std::uint32_t castagnoli = 0x1EDC6F41;
  return boost::crc<32, castagnoli, ~0U, ~0U, true, true>(bytes.data(), bytes.size());
}

std::uint32_t masked_crc32c(std::string_view bytes) { return std::rotr(crc32c(bytes), 15) + 0xA282EAD8U; }

void append_record(std::string_view payload, std::string& file) {
  append_checked(bytes_of<std::uint64_t>(payload.size()), file);
  append_checked(payload, file);
}

std::optional<std::string_view> take_record(std::string_view& file) {
  const auto length = take_checked(file, length_size);
  return length ? take_checked(file, read_number<std::uint64_t>(*length)) : std::nullopt;
}

}  // namespace adanet::events
