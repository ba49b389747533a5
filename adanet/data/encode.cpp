#include "adanet/data/encode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/base/error.h"
#include "adanet/base/text.h"

namespace adanet {
namespace {

constexpr std::string_view correct_it = "correct it or leave it empty";

float narrow(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::isnan(value) ? value : std::clamp(value, -largest, largest));
}

}  // namespace

LevelIndex::LevelIndex(const std::vector<std::string>& levels) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    by_spelling_.emplace(levels[i], i);
    // Longer numbers are identifiers, which a double would confuse.
    if (const auto number = parse_number(levels[i]); number && std::abs(*number) < 0x1p53)
      by_number_.emplace(*number, i);
  }
}

std::optional<std::size_t> LevelIndex::find(const std::string& cell) const {
  if (const auto found = by_spelling_.find(cell); found != by_spelling_.end()) return found->second;
  const auto number = parse_number(cell);
  const auto found = number ? by_number_.find(*number) : by_number_.end();
  return found == by_number_.end() ? std::nullopt : std::optional(found->second);
}

Encoder::Encoder(const Schema& schema) : schema_(schema), surprises_(schema.features.size()) {
  for (const Feature& feature : schema.features) levels_.emplace_back(feature.levels);
}

ReadingPlan Encoder::features_plan() const {
  ReadingPlan plan;
  for (const Feature& feature : schema_.features) {
    plan.columns[feature.name] = feature.type == ColumnType::numeric ? Reading::numbers : Reading::text;
  }
  return plan;
}

ReadingPlan Encoder::labelled_plan() const {
  ReadingPlan plan = features_plan();
  for (const Target& target : schema_.targets) {
    plan.columns.try_emplace(target.name, Reading::numbers);
    if (target.task != Task::regression) plan.columns[target.name] = Reading::text;
  }
  if (!schema_.weight_column.empty()) plan.columns[schema_.weight_column] = Reading::numbers;
  return plan;
}

std::vector<float> Encoder::encode(const Table& table, std::size_t feature) {
  const Feature& description = schema_.features[feature];
  const Column& column = table.column(description.name);
  Surprises& surprises = surprises_[feature];
  std::vector<float> values(table.rows());
  if (description.type == ColumnType::numeric) {
    std::ranges::transform(table.numbers(column, correct_it), values.begin(), [&](double number) {
      surprises.gaps += std::isnan(number) ? 1 : 0;
      return narrow(number - description.offset);
    });
    return values;
  }
  const std::vector<std::size_t> counts = column.counts();
  std::vector<float> codes(counts.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if (const auto level = levels_[feature].find(column.spellings[i])) {
      codes[i] = static_cast<float>(*level + 1);
    } else {
      (column.spellings[i].empty() ? surprises.gaps : surprises.unknown) += counts[i];
    }
  }
  std::ranges::transform(column.codes, values.begin(), [&](std::uint32_t code) { return codes[code]; });
  return values;
}

Matrix Encoder::features(const Table& table) {
  Matrix matrix(table.rows(), schema_.features.size());
  constexpr std::size_t cache_line = 16;  // columns written together
  for (std::size_t first = 0; first < matrix.columns(); first += cache_line) {
    std::vector<std::vector<float>> columns;
    for (std::size_t i = first; i < std::min(first + cache_line, matrix.columns()); ++i)
      columns.push_back(encode(table, i));
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
      for (std::size_t i = 0; i < columns.size(); ++i) matrix(row, first + i) = columns[i][row];
    }
  }
  return matrix;
}

Matrix Encoder::labels(const Table& table) const {
  Matrix matrix(table.rows(), schema_.targets.size());
  for (std::size_t k = 0; k < matrix.columns(); ++k) {
    const Matrix column = labels(table, schema_.targets[k]);
    for (std::size_t row = 0; row < matrix.rows(); ++row) matrix(row, k) = column(row, 0);
  }
  return matrix;
}

Matrix Encoder::labels(const Table& table, const Target& target) {
  const Column& column = table.column(target.name);
  Matrix matrix(table.rows(), 1);
  if (target.task == Task::regression) {
    std::ranges::transform(table.numbers(column, correct_it), matrix.flat().begin(),
                           [&](double number) { return narrow(number - target.offset); });
    return matrix;
  }
  const LevelIndex index(target.classes);
  std::vector<std::optional<std::size_t>> classes(column.spellings.size());
  std::ranges::transform(column.spellings, classes.begin(), [&](const std::string& cell) { return index.find(cell); });
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::optional<std::size_t>& label = classes[column.codes[row]];
    if (!label) {
      throw InputError(fmt::format("{}:{}: the target {} had no class {} in the training file; {}", table.file,
                                   table.lines[row], in_quotes(target.name), in_quotes(column.text(row)),
                                   suggest(column.text(row), target.classes)));
    }
    matrix(row, 0) = static_cast<float>(*label);
  }
  return matrix;
}

std::vector<float> Encoder::weights(const Table& table) const {
  std::vector<float> values;
  if (schema_.weight_column.empty()) return values;
  const std::string name = in_quotes(schema_.weight_column);
  for (const double weight : table.numbers(table.column(schema_.weight_column), "correct it")) {
    if (std::isnan(weight) || weight < 0 || weight > 1e15) {
      throw InputError(fmt::format("{}:{}: the weight in column {} must be a number from 0 to 1e15", table.file,
                                   table.lines[values.size()], name));
    }
    values.push_back(static_cast<float>(weight));
  }
  if (std::ranges::max(values) == 0)
    throw InputError(fmt::format("{}: every weight in column {} is 0", table.file, name));
  return values;
}

Dataset Encoder::labelled(const Table& table) {
  return {.features = features(table), .labels = labels(table), .weights = weights(table)};
}

Notices Encoder::warnings() const {
  Notices notices;
  for (std::size_t i = 0; i < surprises_.size(); ++i) {
    const Feature& feature = schema_.features[i];
    if (surprises_[i].unknown > 0) {
      notices.push_back(fmt::format("column {} has a category unseen in training in {}; it counts as a gap",
                                    in_quotes(feature.name), counted(surprises_[i].unknown, "row")));
    }
    if (surprises_[i].gaps > 0 && !feature.has_missing) {
      notices.push_back(fmt::format("column {} had no gaps in training, but has one in {}", in_quotes(feature.name),
                                    counted(surprises_[i].gaps, "row")));
    }
  }
  return notices;
}

void drop_unlabelled(Table& table, const std::string& target, Notices& notices) {
  const std::vector<bool> labelled = labelled_rows(table.column(target));
  const auto dropped = static_cast<std::size_t>(std::count(labelled.begin(), labelled.end(), false));
  if (dropped == 0) return;
  if (dropped == table.rows())
    throw InputError(fmt::format("{}: the target {} is empty", table.file, in_quotes(target)));
  notices.push_back(fmt::format("{}: left out {} with no {}", table.file, counted(dropped, "row"), in_quotes(target)));
  table.keep_rows(labelled);
}

Dataset read_dataset(const std::filesystem::path& path, const Schema& schema, Notices& notices) {
  Encoder encoder(schema);
  Table table = read_table(path, encoder.labelled_plan());
  for (const Target& target : schema.targets) drop_unlabelled(table, target.name, notices);
  Dataset data = encoder.labelled(table);
  for (const std::string& warning : encoder.warnings()) notices.push_back(table.file + ": " + warning);
  return data;
}

}  // namespace adanet
