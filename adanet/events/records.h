#pragma once

// An event file is a row of records: a length, a checksum of the length, a payload, and a checksum of the payload.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace adanet::events {

std::uint32_t crc32c(std::string_view bytes);
std::uint32_t masked_crc32c(std::string_view bytes);

void append_record(std::string_view payload, std::string& file);

/// Takes the first record off `file` and returns its payload. There is none if `file` ends before the record does, as
/// it may while being written. Throws an InputError for a wrong checksum.
std::optional<std::string_view> take_record(std::string_view& file);

}  // namespace adanet::events
