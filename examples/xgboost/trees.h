#pragma once

#include <adanet/plugin.h>

/// The first `rounds` of a model in XGBoost's JSON format, as the forest op's tables. `base` has a value for each
/// logit.
adanet::ForestTables forest_tables(std::string_view model_json, std::size_t rounds, const std::vector<float>& base);
