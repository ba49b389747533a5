#include "subnetworks/networks/inputs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/graph/layers.h"
#include "adanet/graph/ops/features/interpolation.h"
#include "adanet/options/declare.h"
#include "subnetworks/monotone/ordered_layers.h"
#include "subnetworks/networks/column_statistics.h"
#include "subnetworks/networks/text_inputs.h"

namespace adanet {
namespace {

using Integers = std::vector<std::int32_t>;

/// A column's rarer levels share the embedding of unknown ones.
constexpr std::int32_t most_embedded_levels = 10'000;

constexpr Learning embedding_learning{.rate_factor = 0.1F, .decays = false};

/// Which columns go which way.
struct Plan {
  Integers numeric;
  Integers incomplete;
  Integers one_hot;
  Integers first_codes;
  Integers indicator_counts;
  Integers embedded;
  Integers table_sizes;

  /// Where the terms are embedded, flags for the commonest words would only repeat them.
  Plan(const Schema& schema, const CategoryEmbedding& embedding, bool embeds_terms = false) {
    std::int32_t column = 0;
    for (const Feature& feature : schema.features) {
      const auto levels = static_cast<std::int32_t>(feature.levels.size());
      if (feature.part == Part::term || (feature.part == Part::word && embeds_terms)) {
        // These go no way of their own.
      } else if (feature.type == ColumnType::numeric) {
        numeric.push_back(column);
        if (feature.has_missing) incomplete.push_back(column);
      } else if (embedding.width > 0 && levels > embedding.above_levels) {
        embedded.push_back(column);
        table_sizes.push_back(1 + std::min(levels, most_embedded_levels));
      } else {
        one_hot.push_back(column);
        first_codes.push_back(feature.has_missing ? 0 : 1);
        indicator_counts.push_back(std::min(levels + (feature.has_missing ? 1 : 0), most_indicators));
      }
      ++column;
    }
  }
};

std::size_t text_width(const Schema& schema, const InputOptions& options) {
  constexpr std::size_t fewest = 4;
  constexpr std::size_t most = 16;
  return options.text_width.value_or(
      std::clamp((schema.prediction_width() + fewest - 1) / fewest * fewest, fewest, most));
}

std::vector<TermList> embedded_lists(const Schema& schema, const InputOptions& options) {
  return text_width(schema, options) > 0 ? term_lists(schema) : std::vector<TermList>();
}

std::size_t sum(const Integers& values) { return std::accumulate(values.begin(), values.end(), std::size_t{0}); }

Value normal_scores(const BuildContext& context, const Integers& columns) {
  const auto& statistics = column_statistics(context);
  Matrix knots(ColumnStatistics::knots, columns.size());
  Matrix heights(ColumnStatistics::knots, columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (std::size_t k = 0; k < ColumnStatistics::knots; ++k) {
      knots(k, i) = statistics[columns[i]].quantiles[k];
      heights(k, i) = statistics[columns[i]].normal_scores[k];
    }
  }
  return piecewise_linear(select_columns(context.features(), columns), knots, heights);
}

/// What scaled numbers are bent to stay within, or 0. `standard` leaves all but wild ones nearly as they are.
double bound_for(Scaling scaling) {
  if (scaling == Scaling::none) return 0;
  return scaling == Scaling::standard ? 30 : 3;
}

Value scaled_numbers(const BuildContext& context, const Integers& columns, Scaling scaling) {
  if (scaling == Scaling::quantile) return normal_scores(context, columns);
  std::vector<float> centres;
  std::vector<float> factors;
  const auto& statistics = column_statistics(context);
  for (const std::int32_t column : columns) {
    const ColumnStatistics& of = statistics[column];
    double centre = 0;
    double spread = 1;
    if (scaling == Scaling::standard || scaling == Scaling::clipped) {
      centre = of.mean;
      spread = of.deviation;
    } else if (scaling == Scaling::robust) {
      centre = of.median;
      spread = of.interquartile_range > 0 ? of.interquartile_range : of.range / 2;
    }
    centres.push_back(static_cast<float>(centre));
    factors.push_back(spread > 1e-37 ? static_cast<float>(1 / spread) : 0);
  }
  return standardize(select_columns(context.features(), columns), centres, factors, bound_for(scaling));
}

// It is the pieces' rises that are learned, and not the heights between them, so the lines start and stay smooth.
Value embed_in_pieces(Value numbers, std::size_t pieces, std::size_t width) {
  constexpr float reach = 2.5;  // of scaled numbers
  Graph& graph = numbers.graph();
  std::vector<float> knots;
  Matrix sums(pieces + 1, pieces);
  for (std::size_t knot = 0; knot <= pieces; ++knot) {
    knots.push_back(reach * (2 * static_cast<float>(knot) / static_cast<float>(pieces) - 1));
    for (std::size_t piece = 0; piece < pieces; ++piece) sums(knot, piece) = piece < knot ? 0.5F : -0.5F;
  }
  const std::size_t columns = numbers.width();
  const double size = 1 / std::sqrt(pieces);
  const Value rises = normal_parameter(graph, "numbers/rises", {{pieces, columns * width}}, 0.3 * size,
                                       {.rate_factor = static_cast<float>(size)});
  const Value heights = matmul(constant(graph, {{pieces + 1, pieces}}, sums.flat()), rises);
  const Value table =
      reshape(swapaxes(reshape(heights, {pieces + 1, columns, width}), 0, 1), {columns * (pieces + 1), width});
  return interpolated_embedding(numbers, table, std::vector(columns, knots));
}

Value embed_numbers(Value numbers, const NumericEmbedding& options) {
  if (options.pieces) return embed_in_pieces(numbers, *options.pieces, options.width);
  Graph& graph = numbers.graph();
  const auto waves = static_cast<std::size_t>(options.waves);
  const Shape by_wave{{numbers.width(), waves}};
  const Shape by_output{{numbers.width(), static_cast<std::size_t>(options.width), waves}};
  const Value frequencies = normal_parameter(graph, "numbers/frequencies", by_wave, options.sigma, embedding_learning);
  const Value phases =
      uniform_parameter(graph, "numbers/phases", by_wave, 0.5, {.rate_factor = 0.016F, .decays = false});
  const Value mixes = uniform_parameter(graph, "numbers/mixes", by_output, 1 / std::sqrt(waves), embedding_learning);
  return periodic_embedding(numbers, frequencies, phases, mixes);
}

/// A column's distinct quantiles, as far as the lengths between them and their inverses are normal numbers.
std::vector<float> knots_at_quantiles(const ColumnStatistics& statistics) {
  constexpr float shortest_piece = 1e-30F;
  constexpr float farthest = 1e30F;
  std::vector<float> knots;
  for (const float value : statistics.quantiles) {
    if (std::abs(value) < farthest && (knots.empty() || value - knots.back() > shortest_piece)) knots.push_back(value);
  }
  return knots;
}

/// The last of the parts has the scaled numbers. Waves go up and down, so a monotone column gets rising lines instead.
void add_embedded_numbers(const BuildContext& context, const Plan& plan, const NumericEmbedding& options,
                          std::vector<Value>& parts) {
  Integers free_positions;
  Integers monotone;
  std::vector<std::vector<float>> knots;
  for (std::int32_t position = 0; position < std::ssize(plan.numeric); ++position) {
    const std::int32_t column = plan.numeric[position];
    if (!context.schema().features[column].monotone) {
      free_positions.push_back(position);
    } else if (std::vector<float> own = knots_at_quantiles(column_statistics(context)[column]); own.size() > 2) {
      monotone.push_back(column);
      knots.push_back(std::move(own));
    }
  }
  if (!free_positions.empty()) parts.push_back(embed_numbers(select_columns(parts.back(), free_positions), options));
  if (monotone.empty()) return;
  parts.push_back(OrderedLayers(context.schema())
                      .embed(context.features(), monotone, knots, static_cast<std::size_t>(options.width),
                             "numbers/table", embedding_learning));
}

// The table starts near zero, so a level that training hardly sees stays neutral.
Value embed_categories(const BuildContext& context, const Plan& plan, int width) {
  const Shape shape{{sum(plan.table_sizes), static_cast<std::size_t>(width)}};
  const Value table = normal_parameter(context.graph(), "categories/table", shape, 0.1, embedding_learning);
  return embedding(select_columns(context.features(), plan.embedded), table, plan.table_sizes);
}

std::vector<Value> planned_inputs(const BuildContext& context, const Plan& plan, const InputOptions& options) {
  std::vector<Value> parts;
  if (!plan.numeric.empty()) {
    parts.push_back(scaled_numbers(context, plan.numeric, options.scaling));
    if (options.numeric_embedding.width > 0) add_embedded_numbers(context, plan, options.numeric_embedding, parts);
  }
  if (!plan.incomplete.empty()) parts.push_back(is_missing(select_columns(context.features(), plan.incomplete)));
  if (!plan.one_hot.empty()) {
    parts.push_back(one_hot(select_columns(context.features(), plan.one_hot), plan.first_codes, plan.indicator_counts));
  }
  if (!plan.embedded.empty()) parts.push_back(embed_categories(context, plan, options.category_embedding.width));
  return parts;
}

}  // namespace

void NumericEmbedding::declare(OptionList& options) {
  options.add("width", width, "Learned features beside each number. 0 for none.").between(0, 8);
  options.add("waves", waves, "Cosines that those features mix.").between(1, 256);
  options.add("sigma", sigma, "The spread of the cosines' first frequencies. Higher finds finer detail.").above(0);
  options.add("pieces", pieces, "Make the features of this many straight pieces, in place of cosines.").between(2, 128);
}

void CategoryEmbedding::declare(OptionList& options) {
  options.add("width", width, "Learned values for each level. 0 keeps every column one-hot.").between(0, 256);
  options.add("above_levels", above_levels, "Columns with at most this many levels stay one-hot.").between(0, 256);
}

void InputOptions::declare(OptionList& options) {
  options.add(
      "scaling", scaling,
      "How numbers are scaled. `standard` uses a winsorised mean and deviation and bends outliers to within 30, "
      "`clipped` to within 3, `robust` does that by the median and quartiles, and `quantile` maps ranks to a bell "
      "curve.");
  options.add("numeric_embedding", numeric_embedding, "Learned features of each numeric column.");
  options.add("category_embedding", category_embedding, "Learned vectors in place of one-hot categories.");
  options
      .add("text_width", text_width,
           "Learned values for each column of free text, from its terms. 0 reads only its commonest words. Unset: from "
           "4 to 16, by the number of classes.")
      .between(0, 256);
}

Value network_inputs(const BuildContext& context, const InputOptions& options) {
  const std::vector<TermList> lists = embedded_lists(context.schema(), options);
  const Plan plan(context.schema(), options.category_embedding, !lists.empty());
  std::vector<Value> parts = planned_inputs(context, plan, options);
  // The weights start near zero, so a term that training hardly sees stays neutral.
  for (const TermList& list : lists)
    parts.push_back(embed_terms(context, list, text_width(context.schema(), options), 0.02));
  return concat(parts);
}

Value inputs_beside_terms(const BuildContext& context, Scaling scaling) {
  const Plan plan(context.schema(), {}, !term_lists(context.schema()).empty());
  return concat(planned_inputs(context, plan, {.scaling = scaling}));
}

PlainInputs plain_inputs(const Schema& schema) {
  const Plan plan(schema, {}, !term_lists(schema).empty());
  return {plan.numeric, plan.incomplete.size(), plan.indicator_counts};
}

Value network_tokens(const BuildContext& context, std::size_t width) {
  const Plan plan(context.schema(), {.width = 1, .above_levels = -1});
  const auto vectors = [&](const char* path, std::size_t count) {
    return uniform_parameter(context.graph(), path, {{count, width}}, 1 / std::sqrt(width), {.decays = false});
  };
  std::vector<Value> parts;
  if (const std::size_t count = plan.numeric.size(); count > 0) {
    const Value numbers = reshape(scaled_numbers(context, plan.numeric, Scaling::standard), {count, 1});
    Value tokens = numbers * vectors("tokens/numbers", count);
    if (!plan.incomplete.empty()) {
      const Value missing = reshape(is_missing(select_columns(context.features(), plan.numeric)), {count, 1});
      tokens = tokens + missing * vectors("tokens/missing", count);
    }
    parts.push_back(tokens);
  }
  if (!plan.embedded.empty()) {
    const Value codes = select_columns(context.features(), plan.embedded);
    const Value table = vectors("tokens/levels", sum(plan.table_sizes));
    parts.push_back(reshape(embedding(codes, table, plan.table_sizes), {plan.embedded.size(), width}));
  }
  return concat(parts, 1) + vectors("tokens/columns", plan.numeric.size() + plan.embedded.size());
}

NetworkSize input_size(const Schema& schema, const InputOptions& options) {
  const std::vector<TermList> lists = embedded_lists(schema, options);
  const Plan plan(schema, options.category_embedding, !lists.empty());
  const auto periodic = static_cast<std::size_t>(options.numeric_embedding.width);
  const auto waves =
      static_cast<std::size_t>(options.numeric_embedding.pieces.value_or(options.numeric_embedding.waves));
  const auto embedded = static_cast<std::size_t>(options.category_embedding.width);
  const auto width =
      static_cast<double>(plan.numeric.size() * (1 + periodic) + plan.incomplete.size() + sum(plan.indicator_counts) +
                          plan.embedded.size() * embedded + lists.size() * text_width(schema, options));
  std::size_t parameters =
      (periodic > 0 ? plan.numeric.size() * waves * (periodic + 2) : 0) + sum(plan.table_sizes) * embedded;
  for (const TermList& list : lists) parameters += (list.vocabulary + 1) * text_width(schema, options);
  return {.width = width, .units = width, .parameters = static_cast<double>(parameters)};
}

}  // namespace adanet
