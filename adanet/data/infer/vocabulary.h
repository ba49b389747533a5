#pragma once

// Free text. The column must have been read as text.

#include "adanet/data/schema.h"
#include "adanet/data/table/table.h"

namespace adanet {

/// Whether the cells have several words each, and differ too often to be categories.
bool is_free_text(const Column& column);

/// The number of words, a flag for each of the commonest, and the list of terms. Empty if no word recurs. Labels play
/// no part, so all folds can share them.
std::vector<Feature> text_features(const Column& column);

/// Each feature is a column of floats, so a table that is long or has many columns of text gets fewer.
void share_text_features(std::vector<Feature>& features, std::size_t rows);

}  // namespace adanet
