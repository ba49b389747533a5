#pragma once

#include <array>

#include "subnetworks/builder.h"
#include "subnetworks/networks/network_size.h"

namespace adanet {

enum class Scaling : std::uint8_t { standard, clipped, robust, quantile, none };
constexpr std::array<const char*, 5> names_of(Scaling /*any*/) {
  return {"standard", "clipped", "robust", "quantile", "none"};
}

struct NumericEmbedding {
  int width = 0;
  int waves = 16;
  double sigma = 0.1;

  void declare(OptionList& options);
};

struct CategoryEmbedding {
  int width = 0;
  int above_levels = 8;

  void declare(OptionList& options);
};

/// How a table's columns become a network's inputs.
struct InputOptions {
  Scaling scaling = Scaling::standard;
  NumericEmbedding numeric_embedding;
  CategoryEmbedding category_embedding;
};

/// Numbers scaled, missing values filled and flagged, and categories one-hot or embedded, side by side.
Value network_inputs(const BuildContext& context, const InputOptions& options);

/// See `BuildContext::column_tokens`.
Value network_tokens(const BuildContext& context, std::size_t width);
/// How wide `network_inputs` will be, and how many parameters its embeddings have.
NetworkSize input_size(const Schema& schema, const InputOptions& options);

}  // namespace adanet
