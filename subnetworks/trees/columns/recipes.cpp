#include "subnetworks/trees/columns/recipes.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "adanet/graph/ops.h"

namespace adanet::trees {
namespace {

using Kind = Recipe::Kind;
using Integers = std::vector<std::int32_t>;

/// Serves floats in training and graph values in the saved model, so the two cannot drift apart.
template <class T>
T arithmetic(Kind kind, T a, T b) {
  if (kind == Kind::sum) return a + b;
  if (kind == Kind::difference) return a - b;
  return kind == Kind::product ? a * b : a / b;
}

Value look_up(Value codes, std::span<const ForestInput> inputs) {
  std::vector<float> entries;
  Integers sizes;
  for (const ForestInput& input : inputs) {
    entries.insert(entries.end(), input.recipe->table.begin(), input.recipe->table.end());
    sizes.push_back(static_cast<std::int32_t>(input.recipe->table.size()));
  }
  return embedding(codes, constant(codes.graph(), {{entries.size(), 1}}, entries), std::move(sizes));
}

Value compute_alike(Value features, std::span<const ForestInput> inputs) {
  Integers firsts;
  Integers seconds;
  Integers codes;
  std::vector<float> strides;
  for (const ForestInput& input : inputs) {
    firsts.push_back(input.recipe->first);
    seconds.push_back(input.recipe->second);
    codes.push_back(input.code);
    strides.push_back(static_cast<float>(input.recipe->second_codes));
  }
  const Kind kind = inputs.front().recipe->kind;
  const Value first = select_columns(features, firsts);
  if (kind == Kind::number) return first;
  if (kind == Kind::levels) return one_hot(first, codes, Integers(codes.size(), 1));
  if (kind == Kind::lookup) return look_up(first, inputs);
  const Value second = select_columns(features, seconds);
  if (kind != Kind::cross) return arithmetic(kind, first, second);
  return look_up(first * constant(features.graph(), {{strides.size()}}, strides) + second, inputs);
}

}  // namespace

std::uint32_t Recipe::code(std::span<const float> features) const {
  const float code =
      kind == Kind::cross ? features[first] * static_cast<float>(second_codes) + features[second] : features[first];
  return static_cast<std::uint32_t>(code);
}

float Recipe::combine(std::span<const float> features) const {
  return arithmetic(kind, features[first], features[second]);
}

std::vector<Recipe> generate_recipes(const Schema& schema, std::size_t count, Random random) {
  constexpr std::array operations{Kind::sum, Kind::difference, Kind::product, Kind::ratio};
  constexpr std::size_t most_crossed_codes = 4096;  // each is an entry of a table in the saved model
  constexpr std::size_t tries_per_recipe = 16;

  std::vector<Recipe> recipes;
  std::set<std::tuple<Kind, std::size_t, std::size_t>> taken;
  const auto& features = schema.features;
  std::vector<std::size_t> usable;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (features[i].part != Part::term) usable.push_back(i);
  }
  for (std::size_t tries = 0; tries < count * tries_per_recipe && recipes.size() < count; ++tries) {
    const auto [a, b] = std::minmax({usable[random.below(usable.size())], usable[random.below(usable.size())]});
    if (a == b || features[a].type != features[b].type) continue;
    if (features[a].monotone || features[b].monotone) continue;  // A split on the pair could break the order.
    const bool numeric = features[a].type == ColumnType::numeric;
    if (!numeric && code_count(features[a]) * code_count(features[b]) > most_crossed_codes) continue;
    const Kind kind = numeric ? operations.at(random.below(operations.size())) : Kind::cross;
    if (!taken.emplace(kind, a, b).second) continue;
    recipes.push_back({kind, static_cast<std::int32_t>(a), static_cast<std::int32_t>(b), code_count(features[b])});
  }
  return recipes;
}

Value compute_inputs(Value features, std::span<const ForestInput> inputs) {
  std::vector<Value> parts;
  for (auto first = inputs.begin(); first != inputs.end();) {
    const auto last = std::find_if(first, inputs.end(),
                                   [&](const ForestInput& input) { return input.recipe->kind != first->recipe->kind; });
    parts.push_back(compute_alike(features, {first, last}));
    first = last;
  }
  return concat(parts);
}

}  // namespace adanet::trees
