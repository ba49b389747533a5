#include "adanet/data/files/table_files.h"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <filesystem>

#include "adanet/base/hash.h"

namespace adanet {
namespace {

std::vector<std::string> matches_of(const std::string& pattern) {
  if (std::error_code absent; std::filesystem::exists(pattern, absent)) return {pattern};
  glob_t found{};
  const bool has_any = glob(pattern.c_str(), GLOB_NOSORT, nullptr, &found) == 0;  // NOLINT(concurrency-mt-unsafe): no ~
  std::vector<std::string> files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  std::ranges::sort(files);  // whatever the locale
  return has_any ? files : std::vector{pattern};
}

}  // namespace

std::vector<std::string> lines_of_name(const std::string& table) {
  if (std::error_code absent; table.find('\n') == std::string::npos || std::filesystem::exists(table, absent))
    return {table};
  std::vector<std::string> lines;
  return boost::split(lines, table, [](char letter) { return letter == '\n'; });
}

std::vector<std::string> files_of(const std::string& table) {
  std::vector<std::string> files;
  for (const std::string& line : lines_of_name(table)) std::ranges::move(matches_of(line), back_inserter(files));
  return files;
}

std::string title_of(const std::string& table) {
  const std::vector<std::string> lines = lines_of_name(table);
  return lines.size() == 1 ? table : fmt::format("{} with {} more", lines.front(), lines.size() - 1);
}

bool is_on_disk(const std::string& table) {
  return std::ranges::all_of(files_of(table), [](const std::string& file) {
    std::error_code absent;
    return std::filesystem::is_regular_file(file, absent);
  });
}

std::optional<std::uint64_t> hash_of_table(const std::string& table) {
  std::vector<std::uint64_t> hashes;
  for (const std::string& file : files_of(table)) {
    const std::optional<std::uint64_t> hash = hash_of_file(file);
    if (!hash) return std::nullopt;
    hashes.push_back(*hash);
  }
  return hashes.size() == 1 ? hashes.front() : hash_of(std::as_bytes(std::span(hashes)));
}

}  // namespace adanet
