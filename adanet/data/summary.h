#pragma once

#include "adanet/data/schema.h"

namespace adanet {

/// What was inferred about the columns: a line for each kind, such as "2 categorical columns: 'island', 'sex'".
std::vector<std::string> summarize_columns(const Schema& schema);

/// As users know it. Empty for plain numbers.
std::string_view unit_of(const Notation& notation);

/// Such as " (in kg)", to follow a column's name. Empty for plain numbers.
std::string unit_remark(const Notation& notation);

/// numeric, categorical, date, time or text: what the feature's column holds.
std::string column_kind(const Feature& feature);

}  // namespace adanet
