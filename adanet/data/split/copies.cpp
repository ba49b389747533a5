#include "adanet/data/split/copies.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "adanet/base/hash.h"
#include "adanet/base/parallel.h"

namespace adanet {
namespace {

/// All missing values get one spelling, and so do both zeros.
float comparable(float value) { return std::isnan(value) ? std::numeric_limits<float>::infinity() : value + 0.F; }

struct HashedRow {
  std::uint64_t hash = 0;
  Row row = 0;

  auto operator<=>(const HashedRow&) const = default;
};

using ColumnList = std::vector<std::size_t>;

ColumnList all_columns(const Dataset& data) {
  ColumnList columns(data.features.columns());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

/// Those with many values. A column that says which file or export a row came from has few.
ColumnList measured_columns(const Dataset& data) {
  constexpr std::size_t sampled_rows = 500;
  constexpr std::size_t few_values = 20;
  ColumnList columns = all_columns(data);
  std::erase_if(columns, [&](std::size_t column) {
    std::set<float> values;
    for (std::size_t row = 0; row < data.rows() && values.size() <= few_values; row += 1 + data.rows() / sampled_rows) {
      values.insert(comparable(data.features(row, column)));
    }
    return values.size() <= few_values;
  });
  return columns;
}

/// Calls `take(row, hash)` for each row's values in these columns, on all idle threads.
template <class Take>
void hash_rows(ConstView features, const ColumnList& columns, const Take& take) {
  constexpr std::size_t block_rows = 1U << 14U;
  parallel_blocks(features.rows, block_rows, [&](std::size_t first, std::size_t count) {
    std::vector<float> values(columns.size());
    for (std::size_t row = first; row < first + count; ++row) {
      std::ranges::transform(columns, values.begin(),
                             [&](std::size_t column) { return comparable(features(row, column)); });
      take(static_cast<Row>(row), hash_of(std::as_bytes(std::span(values))));
    }
  });
}

/// In order of hash, so that rows that are equal in these columns adjoin.
std::vector<HashedRow> hashed_rows(ConstView features, const ColumnList& columns) {
  std::vector<HashedRow> rows(features.rows);
  hash_rows(features, columns, [&](Row row, std::uint64_t hash) { rows[row] = {hash, row}; });
  std::ranges::sort(rows);
  return rows;
}

/// By open addressing. The hashes should be few enough for the cache.
bool has_repeats(std::span<const std::uint64_t> hashes) {
  std::vector<std::uint64_t> slots(std::bit_ceil(4 * hashes.size()));
  const std::size_t last = slots.size() - 1;
  for (const std::uint64_t hash : hashes) {
    const std::uint64_t marked = hash | 1U;  // to tell it from an empty slot
    std::size_t slot = hash / 2 & last;
    while (slots[slot] != 0 && slots[slot] != marked) slot = (slot + 1) & last;
    if (std::exchange(slots[slot], marked) != 0) return true;
  }
  return false;
}

/// Most large tables have none. This shows it in a fraction of the time and memory that sorting their rows takes.
bool has_equal_rows(ConstView features, const ColumnList& columns) {
  constexpr std::size_t buckets = 256;
  constexpr std::size_t block_rows = 1U << 17U;
  const auto bucket_of = [](std::uint64_t hash) { return static_cast<std::size_t>(hash >> 56U); };
  std::vector<std::uint64_t> hashes(features.rows);
  hash_rows(features, columns, [&](Row row, std::uint64_t hash) { hashes[row] = hash; });
  if (hashes.size() <= block_rows) return has_repeats(hashes);
  // Each block's hashes are put in order of bucket.
  std::vector<std::array<std::size_t, buckets + 1>> starts(hashes.size() / block_rows + 1);
  parallel_blocks(hashes.size(), block_rows, [&](std::size_t first, std::size_t count) {
    const std::vector<std::uint64_t> own(&hashes[first], &hashes[first] + count);
    std::array<std::size_t, buckets + 1>& ends = starts[first / block_rows];
    ends.front() = first;
    for (const std::uint64_t hash : own) ++ends[bucket_of(hash)];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (const std::uint64_t hash : own) hashes[--ends[bucket_of(hash)]] = hash;
  });
  std::atomic<bool> found = false;
  parallel_for(buckets, [&](std::size_t bucket) {
    std::vector<std::uint64_t> own;
    for (const auto& start : starts)
      own.insert(own.end(), hashes.data() + start[bucket], hashes.data() + start[bucket + 1]);
    // Only repeats can fill a bucket so far beyond its share.
    if (!found && (own.size() > 2 * hashes.size() / buckets || has_repeats(own))) found = true;
  });
  return found;
}

/// The same between two tables, of which the first is in order of hash.
bool has_any_of(std::span<const HashedRow> rows, const Dataset& data) {
  std::vector<bool> is_taken(std::bit_ceil(16 * rows.size()));
  for (const HashedRow& row : rows) is_taken[row.hash & (is_taken.size() - 1)] = true;
  std::atomic<bool> found = false;
  hash_rows(data.features, all_columns(data), [&](Row /*row*/, std::uint64_t hash) {
    if (found || !is_taken[hash & (is_taken.size() - 1)]) return;
    if (std::ranges::binary_search(rows, hash, {}, &HashedRow::hash)) found = true;
  });
  return found;
}

/// Finds a table's rows by some of their features.
class EqualRows {
 public:
  EqualRows(const Dataset& data, ColumnList columns)
      : data_(data), columns_(std::move(columns)), rows_(hashed_rows(data.features, columns_)) {
    distinct_.reserve(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (i == 0 || rows_[i].hash != rows_[i - 1].hash) distinct_.push_back(rows_[i]);
    }
    constexpr std::size_t few_cases = 50;
    has_all_cases_ =
        distinct_.size() <= few_cases && rows_.size() >= 10 * distinct_.size() && measured_columns(data).size() < 3;
  }

  std::span<const HashedRow> with_hash(std::uint64_t hash) const {
    return std::ranges::equal_range(rows_, hash, {}, &HashedRow::hash);
  }

  /// The sets of rows with equal features that chance does not explain.
  std::vector<std::span<const HashedRow>> unlikely_sets() {
    std::vector<std::span<const HashedRow>> sets;
    for (const auto& [hash, row] : distinct_) {
      if (const auto set = with_hash(hash); set.size() > 1 && is_unlikely_to_recur(row)) sets.push_back(set);
    }
    return sets;
  }

  /// Going by how common each of its values is among the distinct rows.
  bool is_unlikely_to_recur(Row row) {
    constexpr double unlikely = 0.05;
    if (has_all_cases_) return false;
    auto expected_twins = static_cast<double>(rows_.size());
    for (std::size_t column = 0; column < columns_.size() && expected_twins >= unlikely; ++column) {
      const float value = comparable(data_.features(row, columns_[column]));
      const std::vector<float>& sample = sample_of(column);
      const auto count = static_cast<double>(std::ranges::equal_range(sample, value).size());
      // A fraction that no other row has is a measurement, whereas a whole number may be one of a few codes.
      const double least = value == std::floor(value) ? 1 : 0.01;
      expected_twins *= (count > 1 ? count : least) / static_cast<double>(sample.size());
    }
    return expected_twins < unlikely;
  }

 private:
  // The first distinct rows are a fair sample, being in order of hash.
  const std::vector<float>& sample_of(std::size_t column) {
    constexpr std::size_t sample_size = 4096;
    if (column < samples_.size()) return samples_[column];
    std::vector<float>& sample = samples_.emplace_back(std::min(sample_size, distinct_.size()));
    for (std::size_t i = 0; i < sample.size(); ++i)
      sample[i] = comparable(data_.features(distinct_[i].row, columns_[column]));
    std::ranges::sort(sample);
    return sample;
  }

  const Dataset& data_;
  ColumnList columns_;
  std::vector<HashedRow> rows_;
  std::vector<HashedRow> distinct_;
  /// A few rows, each seen many times, are all the cases that there are, unless they are measurements.
  bool has_all_cases_ = false;
  /// Sorted, for the columns that have been needed so far.
  std::vector<std::vector<float>> samples_;
};

/// Whether equal features come with other labels too often for their rows to be copies.
bool are_observations(std::size_t with_other_labels, std::size_t repeats) { return 4 * with_other_labels >= repeats; }

std::vector<Row> first_equal_rows(const Dataset& data, ColumnList columns) {
  if (!has_equal_rows(data.features, columns)) return {};
  EqualRows equal_rows(data, std::move(columns));
  const std::vector<std::span<const HashedRow>> sets = equal_rows.unlikely_sets();
  const auto has_other_labels = [&](std::span<const HashedRow> set) {
    return std::ranges::any_of(set, [&](const HashedRow& each) {
      return !std::ranges::equal(data.labels.row(each.row), data.labels.row(set.front().row));
    });
  };
  if (are_observations(std::ranges::count_if(sets, has_other_labels), sets.size())) return {};

  std::vector<Row> firsts = row_range(0, data.rows());
  for (const auto set : sets) {
    for (const HashedRow& each : set) firsts[each.row] = set.front().row;
  }
  return firsts;
}

std::size_t count_originals(std::span<const Row> firsts) {
  std::size_t count = 0;
  for (Row row = 0; row < firsts.size(); ++row) count += firsts[row] == row ? 1 : 0;
  return count;
}

}  // namespace

std::vector<Row> first_copies(const Dataset& data) {
  // Rows that differ in a few measured columns are no copies in either sense.
  constexpr std::size_t few_columns = 8;
  const ColumnList measured = measured_columns(data);
  if (measured.size() >= few_columns &&
      !has_equal_rows(data.features, {measured.begin(), measured.begin() + few_columns}))
    return {};
  std::vector<Row> exact = first_equal_rows(data, all_columns(data));
  if (measured.size() < 2 || measured.size() == data.features.columns()) return exact;
  std::vector<Row> alike = first_equal_rows(data, measured);
  const std::size_t originals = exact.empty() ? data.rows() : count_originals(exact);
  // Only a fault of the whole table calls for the looser match.
  return !alike.empty() && 100 * count_originals(alike) < 95 * originals ? alike : exact;
}

std::vector<std::uint32_t> join_copies(std::vector<std::uint32_t> groups, std::span<const Row> first_copies) {
  if (groups.empty()) return {first_copies.begin(), first_copies.end()};
  std::vector<std::uint32_t> parents(groups.size());
  std::iota(parents.begin(), parents.end(), 0);
  std::vector<std::size_t> sizes(groups.size());
  for (const std::uint32_t group : groups) ++sizes[group];
  const auto root_of = [&](std::uint32_t group) {
    while (parents[group] != group) group = parents[group] = parents[parents[group]];
    return group;
  };
  for (Row row = 0; row < first_copies.size(); ++row) {
    const std::uint32_t own = root_of(groups[row]);
    const std::uint32_t first = root_of(groups[first_copies[row]]);
    // A chain of copies must not leave too few groups to split.
    if (own == first || 5 * (sizes[own] + sizes[first]) > groups.size()) continue;
    parents[own] = first;
    sizes[first] += sizes[own];
  }
  std::ranges::transform(groups, groups.begin(), root_of);
  return groups;
}

std::size_t count_copies(const Dataset& known, const Dataset& new_rows) {
  const std::vector<HashedRow> hashed = hashed_rows(new_rows.features, all_columns(new_rows));
  if (!has_any_of(hashed, known)) return 0;
  EqualRows equal_rows(known, all_columns(known));
  std::size_t repeats = 0;
  std::size_t with_other_labels = 0;
  for (const HashedRow& new_row : hashed) {
    const std::span<const HashedRow> twins = equal_rows.with_hash(new_row.hash);
    if (twins.empty() || !equal_rows.is_unlikely_to_recur(twins.front().row)) continue;
    ++repeats;
    if (!std::ranges::equal(known.labels.row(twins.front().row), new_rows.labels.row(new_row.row))) ++with_other_labels;
  }
  return are_observations(with_other_labels, repeats) ? 0 : repeats - with_other_labels;
}

}  // namespace adanet
