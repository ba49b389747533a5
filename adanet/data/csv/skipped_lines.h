#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "adanet/data/file_format.h"

namespace adanet {

/// The lines of a file that are no rows of its table, and why.
class SkippedLines {
 public:
  enum class Reason : std::uint8_t { preamble, second_header, comment, footnote, totals };

  /// Starts with lines that an earlier read told of.
  explicit SkippedLines(std::set<std::size_t> lines = {}) : lines_(std::move(lines)) {}

  void add(Reason reason, std::size_t first, std::size_t count);
  /// Those from `first` up to `end`, as if an earlier read had told of them.
  SkippedLines between(std::size_t first, std::size_t end) const;
  /// What the other has added.
  void add(const SkippedLines& other);
  bool has(std::size_t line) const { return !lines_.empty() && lines_.contains(line); }
  const std::set<std::size_t>& lines() const { return lines_; }
  /// Whether any was added for another reason than being above the table.
  bool has_any_within_table() const { return added_.upper_bound(Reason::preamble) != added_.end(); }
  /// One for each reason.
  Notices notices(const std::string& file) const;

 private:
  std::set<std::size_t> lines_;
  std::map<Reason, std::set<std::size_t>> added_;
};

}  // namespace adanet
