#pragma once

#include <optional>
#include <span>
#include <vector>

#include "adanet/data/dataset.h"

namespace adanet {

/// The encoded rows that an explained row is compared with.
struct Background {
  Matrix features;
  /// Each row's share of the whole.
  std::vector<double> shares;

  std::size_t rows() const { return features.rows(); }
};

/// All of the listed rows if they are few, and otherwise a sample by weight. It is large enough to choose `wanted` rows
/// from, or as many as an explainer takes by default.
Background sample_background(const Dataset& data, std::span<const Row> rows, std::optional<std::size_t> wanted = {});
Background sample_background(const Dataset& data, std::optional<std::size_t> wanted = {});

/// `count` positions in ascending order, each as often as its share makes likely.
std::vector<Row> draw_by_share(std::span<const double> shares, std::size_t count);

}  // namespace adanet
