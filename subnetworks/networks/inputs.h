#pragma once

#include <array>
#include <optional>

#include "subnetworks/builder.h"
#include "subnetworks/networks/network_size.h"

namespace adanet {

enum class Scaling : std::uint8_t { standard, clipped, robust, quantile, none };
constexpr std::array<const char*, 5> names_of(Scaling /*any*/) {
  return {"standard", "clipped", "robust", "quantile", "none"};
}

/// A column's rarer levels get no indicator.
inline constexpr std::int32_t most_indicators = 256;

struct NumericEmbedding {
  int width = 0;
  int waves = 16;
  double sigma = 0.1;
  std::optional<int> pieces;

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
  std::optional<int> text_width;

  void declare(OptionList& options);
};

/// Numbers scaled, missing values filled and flagged, categories one-hot or embedded, and text embedded, side by side.
Value network_inputs(const BuildContext& context, const InputOptions& options);

/// `network_inputs` with no embeddings, for a learner that reads the terms of free text in its own way.
Value inputs_beside_terms(const BuildContext& context, Scaling scaling);

/// What that gives, in order.
struct PlainInputs {
  /// Positions among the features.
  std::vector<std::int32_t> numbers;
  std::size_t missing_flags = 0;
  /// For each category.
  std::vector<std::int32_t> indicator_counts;
};

PlainInputs plain_inputs(const Schema& schema);

/// See `BuildContext::column_tokens`.
Value network_tokens(const BuildContext& context, std::size_t width);
/// How wide `network_inputs` will be, and how many parameters its embeddings have.
NetworkSize input_size(const Schema& schema, const InputOptions& options);

}  // namespace adanet
