#pragma once

// What the reader and the writer of a store agree on.

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>

namespace adanet::debug {

inline constexpr const char* tensor_plugin = "adanet_debug";
inline constexpr const char* collections_file = "collections.json";
inline constexpr std::int64_t collections_format_version = 1;

inline constexpr const char* steps_folder = "events";
inline constexpr const char* fold_file_prefix = "fold_";
inline constexpr const char* fold_file_suffix = ".tfevents";

inline std::filesystem::path step_folder(const std::filesystem::path& store, std::int64_t step) {
  return store / steps_folder / fmt::format("{:012}", step);
}

}  // namespace adanet::debug
