#pragma once

#include <map>
#include <optional>

#include "adanet/data/table.h"
#include "adanet/data/target_request.h"

namespace adanet {

/// Sentences for the user about what was inferred, dropped or changed.
using Notices = std::vector<std::string>;

/// The column as a feature, or nothing, with a notice, if no model could learn from it. Without `type`, a column is
/// numeric when all its cells are numbers or gaps.
std::optional<Feature> infer_feature(const Table& table, const Column& column, std::optional<ColumnType> type,
                                     Notices& notices);

/// Two distinct values are binary. Text, or at most 20 whole numbers that each recur, is multiclass. Other numbers
/// are regression. Every row must have a label.
Target infer_target(const Table& table, const TargetRequest& request);

/// Whether each row has a label. A word such as NA is a gap among numbers, but a class among other words.
std::vector<bool> labelled_rows(const Column& target);

}  // namespace adanet
