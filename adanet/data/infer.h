#pragma once

#include <optional>

#include "adanet/data/table.h"
#include "adanet/data/target_request.h"

namespace adanet {

/// The column's features. There are none, and a notice, if no model could learn from it. Without `kind`, its cells
/// decide, and an identifier is left out.
std::vector<Feature> infer_features(const Table& table, const Column& column, std::optional<ColumnKind> kind,
                                    Notices& notices);

/// Two distinct values are binary. Text, or at most 20 whole numbers that each recur, is multiclass. Other numbers
/// are regression. Every row must have a label.
Target infer_target(const Table& table, const TargetRequest& request, Notices& notices);

/// Whether each row has a label. A word such as NA is a gap among numbers, but a class among other words.
std::vector<bool> labelled_rows(const Table& table, const Column& target);

/// A notice if two of the spellings differ only in case or spacing, which is more often a slip than meant.
void note_near_twins(const Column& column, std::span<const std::string> spellings, Notices& notices);

}  // namespace adanet
