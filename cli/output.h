#pragma once

#include <string>
#include <vector>

#include "adanet/base/setting.h"

namespace adanet::cli {

/// Rows of cells, printed in aligned columns. Cells are made printable.
using TextTable = std::vector<std::vector<std::string>>;
void print_table(const TextTable& rows, std::string_view indent = "  ");

/// A number to five digits, "-" for null or NaN, and anything else as it is.
std::string brief(const Setting& value);

void warn(const std::string& message);

/// The lines of a message go on indented. Any other line end is part of a name, and is escaped.
void print_error(std::string_view message);

/// A model's members with their weights, and its scores beside the constant predictor's and any test scores.
void print_members(const Setting& description);
void print_scores(const Setting& description, const Setting& test_scores = {});

}  // namespace adanet::cli
