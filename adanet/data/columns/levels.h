#pragma once

// Which spellings in a column are one category or class. The column must have been read as text.

#include "adanet/data/table/table.h"

namespace adanet {

struct Level {
  /// The commonest. A LevelIndex of the levels finds the others by it.
  std::string spelling;
  std::size_t rows = 0;
};

/// In order of appearance, without empty cells and sentinels. Spellings that differ only in case or spacing are one
/// level, and so are those of one whole number, unless the difference may be meant or the source
/// declares the column categorical. A notice tells of either.
std::vector<Level> levels_of(const Table& table, const Column& column, Notices& notices);

/// Whether all the spellings are from one pair of answers, such as yes and no or M and F, in any case.
bool are_two_answers(std::span<const std::string> spellings);

}  // namespace adanet
