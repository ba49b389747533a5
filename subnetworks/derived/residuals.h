#pragma once

#include <algorithm>
#include <vector>

#include "subnetworks/builder.h"

namespace adanet::derived {

/// What a few trees leave unexplained on a sample of a fold's training rows. A feature is worth deriving if it explains
/// some of that.
struct Residuals {
  /// In random order. Rows with large residuals are the likeliest to be drawn, and count for less in proportion.
  std::vector<Row> rows;
  /// For each of a few logits, a row: the loss's gradients, and the variances that they would have by chance.
  Matrix gradients;
  Matrix variances;
};

/// Of a larger fold, the trees see a sample.
inline std::size_t most_boosted_rows(std::size_t logits) { return std::max<std::size_t>(200'000 / logits, 1000); }

/// They depend on the search's seed and the fold alone, so all candidates share them.
const Residuals& shared_residuals(const BuildContext& context);

/// What such trees leave on all the rows of a problem of one fold: a row of gradients, of a mean square of 1, for each
/// of a few logits.
Matrix gradients_after_boosting(const BuildContext& context, const Problem& problem);

/// The random stream for one kind of work that a fold's candidates share.
Random shared_stream(const BuildContext& context, std::string_view work);

/// The positions of the features to derive from, of one type or of any. What came from a monotone one could break its
/// order.
std::vector<std::int32_t> sources_in_any_order(const Schema& schema, Random& random,
                                               std::optional<ColumnType> type = {});

/// At most `most` of the fold's training rows, drawn without regard to their labels.
std::vector<Row> some_training_rows(const BuildContext& context, std::size_t most);

/// One feature's values in these rows.
std::vector<float> column_of(const Dataset& data, std::size_t column, std::span<const Row> rows);

}  // namespace adanet::derived
