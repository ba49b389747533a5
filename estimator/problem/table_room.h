#pragma once

#include <cmath>

#include "adanet/data/table/table_source.h"

namespace adanet {

/// What a search has beside the `held_bytes` that it has already: of `search.memory_limit`, or else of what the
/// machine, the control group and `ulimit` allow. What it needs whatever its table is set aside.
double bytes_left_for_search(std::optional<double> limit_in_megabytes, double held_bytes = 0);

/// What encoded rows take, with their labels, lines and folds.
double bytes_of_rows(std::size_t rows, std::size_t features);

/// Ends the reading of a table, of which only a sample can be used. Its message is for one that cannot be sampled.
struct TooManyRows : InputError {
  enum class Lack : std::uint8_t { memory, time };

  TooManyRows(Lack lacking, std::size_t rows, std::optional<double> share = {});

  Lack lack;
  std::size_t most_rows;
  /// Their share of the table, if there is no time to look at the other rows even in passing.
  std::optional<double> blind_share;
};

/// How large a table a search has memory and time for. Its checks throw TooManyRows.
class TableRoom {
 public:
  /// For a training table, which leaves a part of the memory to the jobs.
  static TableRoom for_training(std::optional<double> limit_in_megabytes);
  /// For one that must be read whole or not at all.
  static TableRoom all_that_is_left() { return TableRoom(bytes_left_for_search(std::nullopt)); }

  /// A watch for a reading that starts now. `seconds` are those that the search has left.
  std::function<void(const ReadingProgress&)> watch(double seconds = HUGE_VAL) const;
  /// Before a table is encoded.
  void check(const Table& table, const Schema& schema) const;

 private:
  explicit TableRoom(double bytes) : bytes_(bytes) {}
  void check_memory(std::size_t rows, double bytes) const;

  double bytes_;
};

}  // namespace adanet
