#include "subnetworks/trees/columns/bins.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string>

#include "adanet/base/parallel.h"
#include "adanet/base/shared_cache.h"
#include "adanet/data/split/sample_positions.h"
#include "subnetworks/job/sort_numbers.h"

namespace adanet::trees {
namespace {

struct Run {
  float value = 0;
  std::size_t length = 0;
};

std::vector<Run> distinct_values(std::vector<float> sample) {
  std::erase_if(sample, [](float value) { return std::isnan(value); });
  sort_numbers(sample);
  std::vector<Run> runs;
  for (const float value : sample) {
    if (runs.empty() || runs.back().value != value) runs.push_back({.value = value});
    ++runs.back().length;
  }
  return runs;
}

/// A number from `low` up to but not including `high`. The forest op reads denormal numbers as zero, so it is none.
float between(float low, float high) {
  const float middle = low / 2 + high / 2;
  return middle < high && (std::isnormal(middle) || middle == 0) ? middle : low;
}

std::vector<BinnedFeature> bin_features(const Problem& problem, std::size_t bins, Deadline deadline) {
  constexpr std::size_t sample_size = 32768;
  constexpr std::size_t block = 1024;  // rows that stay in the cache while each of their columns is read
  const Matrix& values = problem.data.features;
  const std::vector<Row> training = problem.splits.training_rows();
  const std::vector<Row> sampled = sample_positions(training.size(), sample_size);

  std::vector<BinnedFeature> features(values.columns());
  parallel_for(features.size(), [&](std::size_t column) {
    if (const Feature& feature = problem.schema.features[column];
        feature.type != ColumnType::numeric || feature.part == Part::term)
      return;
    deadline.throw_if_passed();
    std::vector<float> sample(sampled.size());
    std::ranges::transform(sampled, sample.begin(), [&](Row position) { return values(training[position], column); });
    features[column] = {BinEdges(std::move(sample), bins), std::vector<Bin>(values.rows())};
  });
  parallel_blocks(values.rows(), block, [&](std::size_t first, std::size_t count) {
    deadline.throw_if_passed();
    std::array<float, block> part{};
    for (std::size_t column = 0; column < features.size(); ++column) {
      BinnedFeature& feature = features[column];
      if (feature.bins.empty()) continue;
      for (std::size_t i = 0; i < count; ++i) part[i] = values(first + i, column);
      feature.edges.assign({part.data(), count}, {&feature.bins[first], count});
    }
  });
  return features;
}

}  // namespace

BinEdges::BinEdges() { uppers_.fill(std::numeric_limits<float>::infinity()); }

BinEdges::BinEdges(std::vector<float> sample, std::size_t bins) : BinEdges() {
  const std::size_t heavy_length = sample.size() / bins + 1;
  const std::vector<Run> runs = distinct_values(std::move(sample));
  // A value common enough to fill a bin gets its own, and the rest share the other bins evenly.
  const auto is_heavy = [&](const Run& run) { return run.length >= heavy_length; };
  auto heavy_left = static_cast<std::size_t>(std::ranges::count_if(runs, is_heavy));
  std::size_t light_left = 0;
  for (const Run& run : runs) light_left += is_heavy(run) ? 0 : run.length;

  std::size_t filled = 0;
  for (std::size_t i = 0; i + 1 < runs.size() && count_ < bins; ++i) {
    const std::size_t bins_left = bins - count_ + 1;
    if (is_heavy(runs[i])) {
      --heavy_left;
    } else {
      filled += runs[i].length;
    }
    const bool full = bins_left > heavy_left && filled * (bins_left - heavy_left) >= light_left;
    if (full || is_heavy(runs[i]) || is_heavy(runs[i + 1]) || runs.size() - i <= bins_left) {
      uppers_[count_++ - 1] = between(runs[i].value, runs[i + 1].value);
      light_left -= filled;
      filled = 0;
    }
  }
}

void BinEdges::assign(std::span<const float> values, std::span<Bin> bins) const {
  // Binary searches without branches, which would be unpredictable. Several take each step together, so that none
  // waits.
  constexpr std::size_t block = 64;
  for (std::size_t first = 0; first < values.size(); first += block) {
    const std::span<const float> some = values.subspan(first, std::min(block, values.size() - first));
    std::array<std::uint32_t, block> found{};
    for (auto half = static_cast<std::uint32_t>(std::bit_ceil(count_) / 2); half > 0; half /= 2) {
      const float* uppers = &uppers_[half - 1];
      for (std::size_t i = 0; i < some.size(); ++i) found[i] += some[i] > uppers[found[i]] ? half : 0;
    }
    for (std::size_t i = 0; i < some.size(); ++i)
      bins[first + i] = static_cast<Bin>(std::isnan(some[i]) ? count_ : found[i]);
  }
}

const std::vector<BinnedFeature>& shared_bins(const Problem& problem, std::size_t bins, Deadline deadline) {
  return problem.cache->get<std::vector<BinnedFeature>>(std::to_string(bins),
                                                        [&] { return bin_features(problem, bins, deadline); });
}

}  // namespace adanet::trees
