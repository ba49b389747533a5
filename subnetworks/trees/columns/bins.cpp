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

bool holds_numbers(const Feature& feature) { return feature.type == ColumnType::numeric && feature.part != Part::term; }

/// Neighbouring columns share their cache lines, and so are read together.
constexpr std::size_t columns_together = 16;

std::vector<BinEdges> find_edges(const Problem& problem, std::size_t bins, Deadline deadline) {
  constexpr std::size_t sample_size = 32768;
  const Matrix& values = problem.data.features;
  const std::vector<Row> training = problem.splits.training_rows();
  const std::vector<Row> sampled = sample_positions(training.size(), sample_size);
  std::vector<BinEdges> edges(values.columns());
  parallel_blocks(edges.size(), columns_together, [&](std::size_t first, std::size_t count) {
    std::vector<std::pair<std::size_t, std::vector<float>>> samples;
    for (std::size_t column = first; column < first + count; ++column) {
      if (holds_numbers(problem.schema.features[column])) samples.emplace_back(column, sampled.size());
    }
    for (std::size_t i = 0; i < sampled.size(); ++i) {
      for (auto& [column, sample] : samples) sample[i] = values(training[sampled[i]], column);
    }
    for (auto& [column, sample] : samples) {
      deadline.throw_if_passed();
      edges[column] = BinEdges(std::move(sample), bins);
    }
  });
  return edges;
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

const std::vector<BinEdges>& shared_edges(const Problem& problem, std::size_t bins, Deadline deadline) {
  return problem.cache->get<std::vector<BinEdges>>(std::to_string(bins),
                                                   [&] { return find_edges(problem, bins, deadline); });
}

std::vector<std::vector<Bin>> bin_numbers(const Problem& problem, std::size_t bins, std::span<const Row> rows,
                                          Deadline deadline) {
  constexpr std::size_t block = 256;
  const std::vector<BinEdges>& edges = shared_edges(problem, bins, deadline);
  const Matrix& values = problem.data.features;
  std::vector<std::vector<Bin>> binned(edges.size());
  parallel_for(binned.size(), [&](std::size_t column) {
    if (holds_numbers(problem.schema.features[column])) binned[column].resize(rows.size());
  });
  parallel_blocks(rows.size(), block, [&](std::size_t first, std::size_t count) {
    deadline.throw_if_passed();
    std::array<std::array<float, block>, columns_together> parts;  // NOLINT(*-member-init): written before it is read
    for (std::size_t column = 0; column < binned.size(); column += columns_together) {
      const std::size_t width = std::min(columns_together, binned.size() - column);
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < width; ++k) parts[k][i] = values(rows[first + i], column + k);
      }
      for (std::size_t k = 0; k < width; ++k) {
        if (std::vector<Bin>& own = binned[column + k]; !own.empty())
          edges[column + k].assign({parts[k].data(), count}, {&own[first], count});
      }
    }
  });
  return binned;
}

}  // namespace adanet::trees
