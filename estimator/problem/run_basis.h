#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adanet/data/schema.h"
#include "adanet/data/splits.h"
#include "adanet/loop/packed_list.h"

namespace adanet {

class Archive;

/// All that was decided about a run's tables when it began. Its members depend on that, so the run goes on by it,
/// whatever a later release would decide.
struct RunBasis {
  /// How the rows were split.
  struct Division {
    std::size_t rows = 0;
    /// Each is empty if the rows have none, or if its column gives just these numbers.
    PackedList groups;
    PackedList times;
    bool groups_are_copies = false;
    /// For each fold. No training rows are listed if they are all that are not held out.
    std::vector<PackedList> training;
    std::vector<PackedList> heldout;
    std::vector<CrossFit> cross_fits;

    void keep(const Splits& splits);
    Splits splits() const;
    void archive(Archive& state);
  };

  /// The rows that were read, of a training table that was too large to read whole.
  struct Sample {
    /// Those with a label, in the whole table.
    std::size_t table_rows = 0;
    PackedList lines;
    /// The bits of each one's weight. Empty if all weigh 1.
    PackedList weights;

    /// For a `LineSample`.
    std::shared_ptr<const std::vector<std::size_t>> listed_lines() const;
    void archive(Archive& state);
  };

  Schema schema;
  /// For the training file and then any validation file, the lines under the header that are no rows.
  std::vector<std::vector<std::size_t>> skipped_lines;
  /// The names of all the training table's columns that were read, sorted. Empty if they are not known.
  std::vector<std::string> columns;
  /// Unset: the rows are split as the spec says, with no regard to copies and with no refit.
  std::optional<Division> division;
  std::optional<Sample> sample;
  /// What the user was told of these decisions.
  std::vector<std::string> notices;

  void archive(Archive& state);
};

}  // namespace adanet
