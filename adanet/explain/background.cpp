#include "adanet/explain/background.h"

#include <algorithm>
#include <numeric>

#include "adanet/base/random.h"

namespace adanet {
namespace {

/// Enough that the sample's own error is well under that of the rows chosen from it. A wide table's is held to 4 MB.
std::size_t sample_size(std::size_t features, std::size_t wanted) {
  constexpr std::size_t most_values = std::size_t{1} << 20U;
  constexpr std::size_t for_each_wanted = 16;
  return std::max(std::clamp<std::size_t>(most_values / (features + 1), 1024, 4096),
                  for_each_wanted * std::min<std::size_t>(wanted, Row(-1)));
}

}  // namespace

Background sample_background(const Dataset& data, std::span<const Row> rows, std::optional<std::size_t> wanted) {
  std::vector<double> shares;
  for (const Row row : rows) shares.push_back(data.weights.empty() ? 1 : data.weights[row]);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;

  const std::size_t size = sample_size(data.features.columns(), wanted.value_or(0));
  if (rows.size() <= size) return {gather_rows(data.features, rows), std::move(shares)};
  std::vector<Row> drawn = draw_by_share(shares, size);
  for (Row& row : drawn) row = rows[row];
  return {gather_rows(data.features, drawn), std::vector(size, 1 / static_cast<double>(size))};
}

Background sample_background(const Dataset& data, std::optional<std::size_t> wanted) {
  return sample_background(data, row_range(0, data.rows()), wanted);
}

// One draw from each equal part of the whole covers a sorted table evenly, and cannot fall in step with a periodic one.
std::vector<Row> draw_by_share(std::span<const double> shares, std::size_t count) {
  Random random;
  std::vector<Row> drawn;
  Row row = 0;
  double passed = 0;
  for (std::size_t part = 0; part < count; ++part) {
    const double point = (static_cast<double>(part) + random.uniform()) / static_cast<double>(count);
    while (row + 1 < shares.size() && passed + shares[row] <= point) passed += shares[row++];
    drawn.push_back(row);
  }
  return drawn;
}

}  // namespace adanet
