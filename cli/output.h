#pragma once

#include <string>
#include <vector>

#include "adanet/base/setting.h"
#include "adanet/data/schema.h"
#include "adanet/graph/timing/estimate.h"

namespace adanet::cli {

/// Rows of cells, printed in aligned columns. Cells are made printable.
using TextTable = std::vector<std::vector<std::string>>;
void print_table(const TextTable& rows, std::string_view indent = "  ");

/// A number to five digits, "-" for null or NaN, and anything else as it is.
std::string brief(const Setting& value);

/// To no more digits than an estimate deserves.
std::string brief_time(double microseconds);
std::string describe_speed(Microseconds times);

void warn(const std::string& message);

/// The lines of a message go on indented. Any other line end is part of a name, and is escaped.
void print_error(std::string_view message);

/// The names of these scores, but for those that repeat another or only describe the labels.
std::vector<std::string> main_scores(const Setting& scores);

/// A model's members with their weights, and its scores beside the constant predictor's and any test scores.
void print_members(const Setting& description);
void print_scores(const Setting& description, const Setting& test_scores = {});

/// The metric that a model was searched for, and the decisions that it stores. Nothing if it has neither.
void print_aims(const Schema& schema);

}  // namespace adanet::cli
