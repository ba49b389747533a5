#pragma once

#include <span>
#include <string>

#include "adanet/options/option.h"

namespace adanet {

/// Counts a network without building it, in real numbers so that no size can overflow.
struct NetworkSize {
  /// The values for each row of the latest layer, and of all layers.
  double width = 0;
  double units = 0;
  /// Biases aside.
  double parameters = 0;

  void add_dense_layers(std::span<const int> hidden, std::size_t logits);

  /// For the smallest network that some options can make, on any data.
  Problems check() const;
  /// Throws an InputError that names the candidate if the network is too large.
  void require_within_limit(const std::string& candidate) const;
};

/// For an option that lists widths, one for each of some `parts`.
Problems check_depth(const char* option, std::span<const int> widths, std::size_t most, const char* parts);

}  // namespace adanet
