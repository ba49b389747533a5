#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adanet/data/schema.h"
#include "adanet/data/splits.h"

namespace adanet {

class Archive;

/// All that was decided about a run's tables when it began. Its members depend on that, so the run goes on by it,
/// whatever a later release would decide.
struct RunBasis {
  /// How the rows were split.
  struct Division {
    std::size_t rows = 0;
    std::vector<std::uint32_t> groups;
    bool groups_are_copies = false;
    std::vector<std::uint32_t> times;
    Splits splits;

    void archive(Archive& state);
  };

  Schema schema;
  /// For the training file and then any validation file, the lines under the header that are no rows.
  std::vector<std::vector<std::size_t>> skipped_lines;
  /// The names of all the training table's columns that were read, sorted. Empty if they are not known.
  std::vector<std::string> columns;
  /// Unset: the rows are split as the spec says, with no regard to copies and with no refit.
  std::optional<Division> division;
  /// What the user was told of these decisions.
  std::vector<std::string> notices;

  void archive(Archive& state);
};

}  // namespace adanet
