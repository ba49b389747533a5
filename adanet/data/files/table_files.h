#pragma once

// A table's name has a line for each of its files, or for a pattern such as `2024/part-*.csv` that stands for several.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace adanet {

std::vector<std::string> lines_of_name(const std::string& table);

/// A pattern's come in order of their names. A file's own name is never taken for a pattern, and one that matches
/// nothing stays as it is.
std::vector<std::string> files_of(const std::string& table);

/// On one line, for messages.
std::string title_of(const std::string& table);

/// Whether each of its files is a regular one, which can be read again.
bool is_on_disk(const std::string& table);

/// Of its files' contents. For one file, `hash_of_file`.
std::optional<std::uint64_t> hash_of_table(const std::string& table);

}  // namespace adanet
