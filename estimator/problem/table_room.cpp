#include "estimator/problem/table_room.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "adanet/base/parallel.h"
#include "adanet/data/table/packed_numbers.h"
#include "adanet/machine/machine.h"

namespace adanet {
namespace {

/// A smaller table is no burden to any machine, whatever the limit says.
constexpr std::size_t fewest_sampled_rows = 1000;

/// A column of text is first encoded for each of its distinct cells, with hundreds of features.
double bytes_to_encode(const Table& table, const Schema& schema) {
  std::map<std::string_view, std::size_t> widths;
  for (const Feature& feature : schema.features) ++widths[feature.name];
  std::size_t most = 0;
  for (const Column& column : table.columns) most = std::max(most, column.spellings.size() * widths[column.name]);
  return static_cast<double>(most * sizeof(float));
}

/// Foresees how long a table will take to load.
class Pace {
 public:
  explicit Pace(double seconds) : seconds_(seconds) {}

  void check(const ReadingProgress& progress) {
    // Sampling starts the reading again, so it saves time only on a long table, and only early on.
    constexpr double fewest_rows = 500'000;
    constexpr double latest_share = 0.3;
    constexpr double shortest_trial = 0.1;
    constexpr double trials_share_of_time = 0.05;
    // Encoding, checking and splitting the rows take nearly as long again as parsing them.
    constexpr double loading_over_parsing = 1.8;
    constexpr double most_share_of_time = 0.85;
    constexpr double samples_share_of_time = 0.15;
    // What it takes to see every row's keys and then read the sample, beside loading them all.
    constexpr double cost_of_choosing = 0.65;
    if (progress.share <= 0 || progress.share > latest_share) return;
    // The first rows are slower than the rest.
    if (first_share_ == 0) std::tie(first_share_, since_first_) = std::pair(progress.share, Stopwatch());
    const double spent = since_first_.seconds();
    if (spent < std::max(shortest_trial, trials_share_of_time * seconds_) || progress.share <= first_share_) return;
    const double rows = static_cast<double>(progress.rows) / progress.share;
    const double loading = loading_over_parsing * spent / (progress.share - first_share_);
    if (loading <= most_share_of_time * seconds_ || rows < fewest_rows) return;
    const double share = std::max(samples_share_of_time * seconds_ / loading, fewest_sampled_rows / rows);
    const bool may_choose = cost_of_choosing * loading <= most_share_of_time * seconds_;
    throw TooManyRows(TooManyRows::Lack::time, static_cast<std::size_t>(share * rows),
                      may_choose ? std::nullopt : std::optional(share));
  }

 private:
  double seconds_;
  double first_share_ = 0;
  Stopwatch since_first_;
};

}  // namespace

double bytes_left_for_search(std::optional<double> limit_in_megabytes, double held_bytes) {
  // The program, the buffers of reading, and what the allocator holds back.
  constexpr double fixed_bytes = 80e6;
  constexpr double most_fixed_share = 0.5;
  const auto beside_fixed = [&](double bytes) { return bytes - std::min(fixed_bytes, most_fixed_share * bytes); };
  const double left =
      limit_in_megabytes
          ? beside_fixed(*limit_in_megabytes * 1e6) - held_bytes
          : beside_fixed(static_cast<double>(available_memory_bytes()) - static_cast<double>(resident_bytes()));
  const auto allocatable = allocatable_bytes(thread_count());
  return allocatable ? std::min(left, beside_fixed(static_cast<double>(*allocatable))) : left;
}

double bytes_of_rows(std::size_t rows, std::size_t features) {
  constexpr std::size_t bytes_beside_features = 24;
  return static_cast<double>(rows) * static_cast<double>(features * sizeof(float) + bytes_beside_features);
}

TooManyRows::TooManyRows(Lack lacking, std::size_t rows, std::optional<double> share)
    : InputError(
          fmt::format("a table that must be read whole does not fit in memory, which has room for about {} of its "
                      "rows. Only a new run's training table is sampled, if it has no data.split and no file of labels",
                      rows)),
      lack(lacking),
      most_rows(rows),
      blind_share(share) {}

TableRoom TableRoom::for_training(std::optional<double> limit_in_megabytes) {
  constexpr double tables_share = 0.7;
  return TableRoom(tables_share * bytes_left_for_search(limit_in_megabytes));
}

void TableRoom::check_memory(std::size_t rows, double bytes) const {
  // A sample's rows may be a little larger than those so far, and it must not have to be drawn again.
  constexpr double margin = 0.94;
  if (bytes <= bytes_ || rows <= fewest_sampled_rows) return;
  const auto fitting = static_cast<std::size_t>(std::max(margin * bytes_ / bytes, 0.0) * static_cast<double>(rows));
  throw TooManyRows(TooManyRows::Lack::memory, std::max(fitting, fewest_sampled_rows));
}

std::function<void(const ReadingProgress&)> TableRoom::watch(double seconds) const {
  return [*this, pace = Pace(seconds)](const ReadingProgress& progress) mutable {
    check_memory(progress.rows, static_cast<double>(progress.bytes) + bytes_of_rows(progress.rows, 0));
    pace.check(progress);
  };
}

// Packed numbers make way for their features, unless only the addresses count.
void TableRoom::check(const Table& table, const Schema& schema) const {
  const std::size_t cell_bytes = table.held_bytes() + (allocatable_bytes() ? table.packed_bytes() : 0);
  check_memory(table.rows(), static_cast<double>(cell_bytes) + bytes_of_rows(table.rows(), schema.features.size()) +
                                 bytes_to_encode(table, schema));
}

}  // namespace adanet
