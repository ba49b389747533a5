#include "subnetworks/trees/growth/row_lists.h"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/growth/row_lists.cpp"
#include <hwy/foreach_target.h>

#include "subnetworks/trees/growth/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

/// Leaves the rows that go right in `spare`.
std::size_t part_rows(std::span<Row> rows, std::span<const Bin> bins, Split split, Row* spare) {
  std::size_t lefts = 0;
  std::size_t rights = 0;
  std::size_t next = 0;
  // Fetching bins one by one is faster than a gather instruction. It is done well ahead, so that vector loads do not
  // wait for the single stores.
  std::array<Bin, 512> fetched;  // NOLINT(*-member-init): written before it is read
  constexpr hn::RebindToUnsigned<SumTag> row_tag;
  constexpr hn::Rebind<Bin, SumTag> bin_tag;
  while (lanes >= 8 && next + lanes <= rows.size()) {
    const std::size_t count = std::min(fetched.size(), (rows.size() - next) / lanes * lanes);
    for (std::size_t i = 0; i < count; ++i) fetched[i] = bins[rows[next + i]];
    for (std::size_t i = 0; i < count; i += lanes, next += lanes) {
      const auto some = hn::LoadU(row_tag, &rows[next]);
      const auto past_low = hn::PromoteTo(sum_tag, hn::LoadU(bin_tag, &fetched[i]) - hn::Set(bin_tag, split.low));
      const auto left = hn::RebindMask(row_tag, hn::Gt(past_low, hn::Set(sum_tag, split.high - split.low)));
      hn::StoreU(hn::Compress(some, left), row_tag, &rows[lefts]);
      hn::StoreU(hn::Compress(some, hn::Not(left)), row_tag, spare + rights);
      lefts += hn::CountTrue(row_tag, left);
      rights = next + lanes - lefts;
    }
  }
  for (const Row row : rows.subspan(next)) {
    // Written to both sides and kept on one, because a branch here would be unpredictable.
    const auto right = static_cast<std::size_t>(split.goes_right(bins[row]));
    rows[lefts] = row;
    spare[rights] = row;
    lefts += 1 - right;
    rights += right;
  }
  return lefts;
}

double sum_of_one_column(const float* values, std::span<const Row> rows) {
  std::array<double, 4> sums{};  // several, so that additions do not wait for each other
  std::size_t next = 0;
  for (; next + sums.size() <= rows.size(); next += sums.size()) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += values[rows[next + i]];
  }
  for (const Row row : rows.subspan(next)) sums[0] += values[row];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void sum_over_rows(ConstView values, std::span<const Row> rows, std::span<double> sums) {
  if (values.columns == 1) {
    sums[0] += sum_of_one_column(values.data, rows);
    return;
  }
  constexpr std::size_t run = 512;  // short enough for float32 sums
  for (std::size_t first = 0; first < rows.size(); first += run) {
    for_each_vector(values.columns, [&](auto at) HWY_ATTR {
      Vector sum = hn::Zero(tag);
      for (const Row row : rows.subspan(first, std::min(run, rows.size() - first))) {
        sum += at.load(values.row(row).data());
      }
      std::array<float, lanes> parts{};
      hn::StoreU(sum, tag, parts.data());
      for (std::size_t i = 0; i < std::min(lanes, sums.size() - at.offset); ++i) sums[at.offset + i] += parts[i];
    });
  }
}

void add_to_rows(std::span<const float> values, std::span<const Row> rows, View sums) {
  // A masked store holds up later loads near it, so rows much narrower than a vector are left to plain code.
  if (values.size() <= 4) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      for (const float value = values[k]; const Row row : rows) sums(row, k) += value;
    }
    return;
  }
  for_each_vector(values.size(), [=](auto at) HWY_ATTR {
    const Vector added = at.load(values.data());
    for (const Row row : rows) at.store(at.load(sums.row(row).data()) + added, sums.row(row).data());
  });
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(part_rows);
HWY_EXPORT(sum_over_rows);
HWY_EXPORT(add_to_rows);

std::size_t partition_rows(std::span<Row> rows, std::span<const Bin> bins, Split split, Row* spare) {
  constexpr std::size_t most_shards = 64;
  const std::size_t shards = std::min(shards_for(rows.size()), most_shards);
  if (shards == 1) {
    const std::size_t lefts = HWY_DYNAMIC_DISPATCH(part_rows)(rows, bins, split, spare);
    std::copy_n(spare, rows.size() - lefts, rows.subspan(lefts).begin());
    return lefts;
  }
  const auto start_of = [&](std::size_t shard) { return shard * rows.size() / shards; };
  std::array<std::size_t, most_shards + 1> lefts_before{};
  parallel_for(shards, [&](std::size_t i) {
    const std::span<Row> own = rows.subspan(start_of(i), start_of(i + 1) - start_of(i));
    lefts_before.at(i + 1) = HWY_DYNAMIC_DISPATCH(part_rows)(own, bins, split, spare + start_of(i));
  });
  for (std::size_t i = 0; i < shards; ++i) {
    std::memmove(&rows[lefts_before.at(i)], &rows[start_of(i)], lefts_before.at(i + 1) * sizeof(Row));
    lefts_before.at(i + 1) += lefts_before.at(i);
  }
  const std::size_t lefts = lefts_before.at(shards);
  const auto rights_before = [&](std::size_t shard) { return start_of(shard) - lefts_before.at(shard); };
  parallel_for(shards, [&](std::size_t i) {
    std::copy_n(spare + start_of(i), rights_before(i + 1) - rights_before(i), rows.data() + lefts + rights_before(i));
  });
  return lefts;
}

void sum_over_rows(ConstView values, std::span<const Row> rows, std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(sum_over_rows)(values, rows, sums);
}

void add_to_rows(std::span<const float> values, std::span<const Row> rows, View sums) {
  HWY_DYNAMIC_DISPATCH(add_to_rows)(values, rows, sums);
}

}  // namespace adanet::trees
#endif
