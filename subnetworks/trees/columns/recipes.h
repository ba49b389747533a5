#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/random.h"
#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"

namespace adanet::trees {

/// How a column that trees split on derives from the schema's features.
struct Recipe {
  enum class Kind : std::uint8_t {
    number,  ///< `first` as it is
    levels,  ///< an indicator for each code of `first`
    lookup,  ///< `table` at the code of `first`
    cross,   ///< `table` at the code of `first` × `second_codes` + the code of `second`
    sum,     ///< `first` + `second`, and so on
    difference,
    product,
    ratio,
  };

  Kind kind = Kind::number;
  std::int32_t first = 0;
  std::int32_t second = 0;
  std::size_t second_codes = 0;
  std::vector<float> table;

  /// For a row of features, the code of a categorical kind.
  std::uint32_t code(std::span<const float> features) const;
  /// For a row of features, the value of an arithmetic kind: the same bits as the graph's.
  float combine(std::span<const float> features) const;
};

/// A categorical feature's levels, and one code for missing values and unknown levels.
inline std::size_t code_count(const Feature& feature) { return feature.levels.size() + 1; }

/// Up to `count` different random pairings of two numbers or of two categories. Crosses have no table yet.
std::vector<Recipe> generate_recipes(const Schema& schema, std::size_t count, Random random);

/// One column of the forest op's input.
struct ForestInput {
  const Recipe* recipe = nullptr;
  /// Which indicator, for a recipe of levels.
  std::int32_t code = 0;
};

/// Adds the ops that compute `inputs`, of which there is at least one. Neighbours of one kind share their ops.
Value compute_inputs(Value features, std::span<const ForestInput> inputs);

}  // namespace adanet::trees
