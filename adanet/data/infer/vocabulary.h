#pragma once

// Free text. The column must have been read as text.

#include "adanet/data/table/table.h"

namespace adanet {

/// Whether the cells have several words each, and differ too often to be categories.
bool is_free_text(const Column& column);

/// The words that the most rows have, commonest first. Labels play no part, so all folds can share them.
std::vector<std::string> choose_words(const Column& column);

/// Each word is a column of floats, so a table that is long or has many columns of text keeps only the commonest.
void share_words(std::vector<Feature>& features, std::size_t rows);

}  // namespace adanet
