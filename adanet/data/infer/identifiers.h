#pragma once

// Columns that tell rows apart and say nothing about them. What a model learned from one would not hold for new rows.

#include "adanet/data/table/table.h"

namespace adanet {

/// Whole numbers that nearly all differ, and that count the rows or have a name such as `id` or `order_no`. Also a data
/// frame's unnamed index, and an `id` that seldom recurs.
bool is_numeric_identifier(const Table& table, const Column& column, std::span<const double> values);

/// Text that is different in nearly every row that has any.
bool is_text_identifier(const Table& table, const Column& column);

/// Such as `age` or `delay_minutes`.
bool is_named_as_time(std::string_view name);

/// Whether a name such as `account_code` or `StoreId` says that the column's numbers are no amounts.
bool is_named_as_code(std::string_view name);
/// Or one such as `size_class`, whose numbers are classes to predict, but have an order worth learning from.
bool is_named_as_classes(std::string_view name);

}  // namespace adanet
