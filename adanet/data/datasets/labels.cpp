#include "adanet/data/datasets/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/encode/cell_encoder.h"
#include "adanet/data/infer/missing_labels.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

std::vector<double> class_positions(const Table& table, const Column& column, const Target& target) {
  const LevelIndex index(target.classes);
  std::vector<std::optional<std::size_t>> classes(column.spellings.size());
  std::ranges::transform(column.spellings, classes.begin(), [&](const std::string& cell) { return index.find(cell); });
  std::vector<double> positions(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::optional<std::size_t>& label = classes[column.codes[row]];
    if (!label) {
      table.refuse(column, row,
                   fmt::format("had no class {} in training; {}", in_quotes(column.text(row)),
                               suggest(column.text(row), target.classes)));
    }
    positions[row] = static_cast<double>(*label);
  }
  return positions;
}

/// Returns whether any row is left.
bool keep_with_notice(Table& table, const std::vector<bool>& kept, const std::string& lack, Notices& notices) {
  const auto dropped = static_cast<std::size_t>(std::count(kept.begin(), kept.end(), false));
  if (dropped == 0) return true;
  notices.push_back(fmt::format("{}: left out {} with {}", table.file, counted(dropped, "row"), lack));
  table.keep_rows(kept);
  return table.rows() > 0;
}

void keep_labelled(Table& table, const std::vector<bool>& labelled, const std::string& target, Notices& notices) {
  if (keep_with_notice(table, labelled, "no " + in_quotes(target), notices)) return;
  throw InputError(fmt::format("{}: the target {} is empty", table.file, in_quotes(target)));
}

void keep_weighty(Table& table, const std::string& weight_column, Notices& notices) {
  if (weight_column.empty()) return;
  std::vector<bool> weighs;
  const Column& column = table.column(weight_column);
  for (const double weight : numbers_in(table, column, "correct it")) {
    if (std::isnan(weight) || weight < 0)
      table.refuse(column, weighs.size(), "holds weights, which must be numbers from 0 up");
    weighs.push_back(weight > 0);
  }
  if (!keep_with_notice(table, weighs, "a weight of 0", notices)) {
    throw InputError(fmt::format("{}: every weight in column {} is zero", table.file, in_quotes(weight_column)));
  }
}

}  // namespace

Matrix encode_labels(const Table& table, std::span<const Target> targets) {
  Matrix labels(table.rows(), targets.size());
  for (std::size_t k = 0; k < targets.size(); ++k) {
    const Column& column = table.column(targets[k].name);
    const std::vector<double> values = targets[k].task == Task::regression
                                           ? table.numbers(column, targets[k].notation, "correct it or leave it empty")
                                           : class_positions(table, column, targets[k]);
    for (std::size_t row = 0; row < table.rows(); ++row) labels(row, k) = to_float32(targets[k].label_of(values[row]));
  }
  return labels;
}

void fit_weights(const Table& table, Schema& schema) {
  if (schema.weight_column.empty()) return;
  const Column& column = table.column(schema.weight_column);
  schema.weight_notation = NumberSurvey(table, column).notation();
  schema.weight_magnitude = magnitude_of(std::array{Spread(numbers_in(table, column, "correct it")).greatest});
}

std::vector<float> read_weights(const Table& table, const Schema& schema) {
  std::vector<float> weights;
  if (schema.weight_column.empty()) return weights;
  constexpr double most_weight = 1e15;
  const Column& column = table.column(schema.weight_column);
  for (const double written : table.numbers(column, schema.weight_notation, "correct it")) {
    const double weight = written / schema.weight_magnitude;
    if (std::isnan(weight) || weight < 0 || weight > most_weight) {
      table.refuse(
          column, weights.size(),
          fmt::format("holds weights, which must be numbers from 0 to {:g}", most_weight * schema.weight_magnitude));
    }
    weights.push_back(static_cast<float>(weight));
  }
  return weights;
}

void drop_unusable_rows(Table& table, std::span<const TargetRequest> targets, const std::string& weight_column,
                        Notices& notices) {
  for (const TargetRequest& target : targets) {
    keep_labelled(table, labelled_rows(table, target), target.name, notices);
  }
  keep_weighty(table, weight_column, notices);
}

void drop_unusable_rows(Table& table, const Schema& schema, Notices& notices) {
  for (const Target& target : schema.targets) keep_labelled(table, labelled_rows(table, target), target.name, notices);
  keep_weighty(table, schema.weight_column, notices);
}

}  // namespace adanet
