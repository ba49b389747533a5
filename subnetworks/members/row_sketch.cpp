#include "subnetworks/members/row_sketch.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "adanet/base/hash.h"
#include "adanet/base/parallel.h"
#include "adanet/base/shared_cache.h"

namespace adanet {
namespace {

constexpr std::size_t sketch_size = 128;
constexpr std::size_t digits = 12;
constexpr std::uint64_t highest_hash = (std::uint64_t{1} << 4 * digits) - 1;

using Hashes = std::vector<std::uint64_t>;

class RowHasher {
 public:
  /// For rows that only one schema has encoded.
  explicit RowHasher(std::size_t features) : values_(features) {}
  explicit RowHasher(const Schema& schema) : RowHasher(schema.features.size()) {
    for (std::size_t i = 0; i < schema.features.size(); ++i) {
      if (schema.features[i].offset != 0 || schema.features[i].part == Part::term) unstable_.push_back(i);
    }
  }

  std::uint64_t operator()(std::span<const float> row) {
    // Adding zero turns −0 into 0, and all missing values get one spelling.
    std::ranges::transform(row, values_.begin(),
                           [](float x) { return std::isnan(x) ? std::numeric_limits<float>::max() : x + 0.F; });
    // These round or sort differently when they pass from one schema to another.
    for (const std::size_t column : unstable_) values_[column] = 0;
    return hash_of(std::as_bytes(std::span(values_))) & highest_hash;
  }

 private:
  std::vector<std::size_t> unstable_;
  std::vector<float> values_;
};

void sort_distinct(Hashes& hashes) {
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

Hashes sorted_hashes(ConstView rows, RowHasher hash_row) {
  Hashes hashes;
  for (std::size_t row = 0; row < rows.rows; ++row) hashes.push_back(hash_row(rows.row(row)));
  std::ranges::sort(hashes);
  return hashes;
}

Hashes hash_rows(ConstView rows, const Schema& schema) {
  Hashes hashes = sorted_hashes(rows, RowHasher(schema));
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes;
}

void keep_lowest(Hashes& hashes) {
  sort_distinct(hashes);
  hashes.resize(std::min(hashes.size(), sketch_size));
}

Hashes lowest_hashes(const Problem& problem, std::span<const Row> rows) {
  Hashes lowest;
  std::uint64_t bound = highest_hash;
  RowHasher hash_row(problem.schema);
  for (const Row row : rows) {
    if (const std::uint64_t hash = hash_row(problem.data.features.row(row)); hash <= bound) lowest.push_back(hash);
    if (lowest.size() < 4 * sketch_size) continue;
    keep_lowest(lowest);
    if (lowest.size() == sketch_size) bound = lowest.back();
  }
  keep_lowest(lowest);
  return lowest;
}

Hashes hashes_in(const std::string& sketch) {
  Hashes listed(sketch.size() / digits);
  for (std::size_t i = 0; i < listed.size(); ++i)
    std::from_chars(&sketch[i * digits], &sketch[(i + 1) * digits], listed[i], 16);
  return listed;
}

double share_listed(const Hashes& listed, std::uint64_t bound, const Hashes& hashes) {
  const auto end = std::ranges::upper_bound(hashes, bound);
  const auto seen =
      std::count_if(hashes.begin(), end, [&](auto hash) { return std::ranges::binary_search(listed, hash); });
  return seen == 0 ? 0 : static_cast<double>(seen) / static_cast<double>(end - hashes.begin());
}

}  // namespace

const std::string& sketch_training_rows(const Problem& problem, bool with_heldout) {
  return problem.cache->get<std::string>(fmt::format("training row sketch {}", with_heldout), [&] {
    std::vector<Row> rows = problem.splits.training_rows();
    if (with_heldout) std::ranges::copy(problem.splits.scored_rows(), std::back_inserter(rows));
    constexpr std::size_t block_rows = 1U << 17U;
    std::vector<Hashes> by_block(rows.size() / block_rows + 1);
    parallel_blocks(rows.size(), block_rows, [&](std::size_t first, std::size_t count) {
      by_block[first / block_rows] = lowest_hashes(problem, std::span(rows).subspan(first, count));
    });
    Hashes lowest;
    for (const Hashes& some : by_block) lowest.insert(lowest.end(), some.begin(), some.end());
    keep_lowest(lowest);
    std::string sketch;
    for (const std::uint64_t hash : lowest) sketch += fmt::format("{:0{}x}", hash, digits);
    return sketch;
  });
}

double share_seen(const std::string& sketch, ConstView rows, const Schema& schema) {
  const Hashes listed = hashes_in(sketch);
  return share_listed(listed, listed.size() < sketch_size ? highest_hash : listed.back(), hash_rows(rows, schema));
}

bool covers_sketch(const std::string& sketch, ConstView rows, const Schema& schema) {
  constexpr double nearly_all = 0.8;
  return share_listed(hash_rows(rows, schema), highest_hash, hashes_in(sketch)) >= nearly_all;
}

double share_seen(ConstView known, ConstView rows, const Schema& schema) {
  return share_listed(hash_rows(known, schema), highest_hash, hash_rows(rows, schema));
}

std::vector<Row> unseen_rows(ConstView known, ConstView rows) {
  RowHasher hash_row(known.columns);
  const Hashes listed = sorted_hashes(known, hash_row);
  std::vector<Row> unseen;
  for (Row row = 0; row < rows.rows; ++row) {
    if (!std::ranges::binary_search(listed, hash_row(rows.row(row)))) unseen.push_back(row);
  }
  return unseen;
}

double share_repeated(ConstView rows) {
  const Hashes hashes = sorted_hashes(rows, RowHasher(rows.columns));
  const auto is_repeated = [&](std::uint64_t hash) { return std::ranges::equal_range(hashes, hash).size() > 1; };
  return static_cast<double>(std::ranges::count_if(hashes, is_repeated)) / static_cast<double>(rows.rows);
}

}  // namespace adanet
