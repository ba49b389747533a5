#include "adanet/data/infer/missing_labels.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/cells/level_index.h"
#include "adanet/data/columns/census.h"
#include "adanet/data/columns/levels.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/infer/infer.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

template <class Test>
std::vector<bool> rows_whose_cell(const Column& column, Test passes) {
  std::vector<bool> passed(column.spellings.size());
  std::transform(column.spellings.begin(), column.spellings.end(), passed.begin(), passes);
  std::vector<bool> rows(column.codes.size());
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = passed[column.codes[row]];
  return rows;
}

std::vector<bool> rows_with_amount(const Table& table, const Column& column, const Notation& notation) {
  std::vector<bool> rows;
  for (const double amount :
       table.numbers(column, notation, "correct it, list it in data.missing, or set the task to multiclass")) {
    rows.push_back(!std::isnan(amount));
  }
  return rows;
}

std::vector<bool> rows_with_numbered_class(const Table& table, const Column& column) {
  NumberReader reader(column.writing.decimal, table.sentinels);
  return rows_whose_cell(column, [&](const std::string& cell) { return !std::isnan(reader.read(cell).value_or(0)); });
}

std::vector<bool> rows_with_class(const Table& table, const Column& column, const std::vector<std::string>& classes) {
  const LevelIndex index(classes);
  return rows_whose_cell(column, [&](const std::string& cell) {
    return !table.sentinels.has(cell) && (!is_missing_word(cell) || index.find(cell).has_value());
  });
}

/// Whether `other` is a code of the kind that `na` would be: a country or region beside NA, an element beside Na.
bool is_fellow_code(std::string_view other, std::string_view na) {
  const auto is_like = [](char a, char b) {
    return ascii_lower(a) >= 'a' && ascii_lower(a) <= 'z' && (a == ascii_lower(a)) == (b == ascii_lower(b));
  };
  const std::string key = loose_key(other);
  return key == "emea" || key == "apac" || key == "latam" ||
         (std::ranges::equal(other, na, is_like) && key != "no" && key != "ok");
}

bool is_class_among(const std::string& missing_word, std::span<const std::string> others) {
  const auto has = [&](const auto& test) { return std::ranges::any_of(others, test); };
  if (missing_word.empty() || others.empty()) return false;
  // Without it there would be nothing to tell apart.
  if (!has([first = loose_key(others[0])](const std::string& other) { return loose_key(other) != first; })) return true;
  const std::string key = loose_key(missing_word);
  if (key == "na") return has([&](const std::string& other) { return is_fellow_code(other, missing_word); });
  if (key == "-" || key == "--") return has([](const std::string& other) { return other == "+" || other == "++"; });
  return (key == "none" || key == "nil" || key == "missing") && !are_two_answers(others);
}

}  // namespace

std::vector<bool> labelled_rows(const Table& table, const TargetRequest& request) {
  const Column& column = table.column(request.name);
  if (task_for(table, request) == Task::regression) {
    const NumberSurvey survey(table, column);
    Notation notation = survey.notation();
    notation.words_are_missing = survey.holds_amounts();
    return rows_with_amount(table, column, notation);
  }
  if (column.type == Column::Type::category)
    return rows_whose_cell(column,
                           [&](const std::string& cell) { return !cell.empty() && !table.sentinels.has(cell); });
  if (Census(table, column, looks_like_number).failed == 0) return rows_with_numbered_class(table, column);
  std::vector<std::string> classes = column.spellings;
  std::erase_if(classes, [&](const std::string& cell) { return table.is_missing(cell); });
  const std::vector<std::string> others = classes;
  std::ranges::copy_if(column.spellings, back_inserter(classes),
                       [&](const std::string& cell) { return is_missing_word(cell) && is_class_among(cell, others); });
  return rows_with_class(table, column, classes);
}

std::vector<bool> labelled_rows(const Table& table, const Target& target) {
  const Column& column = table.column(target.name);
  if (target.task == Task::regression) return rows_with_amount(table, column, target.notation);
  return std::ranges::all_of(target.classes, looks_like_number) ? rows_with_numbered_class(table, column)
                                                                : rows_with_class(table, column, target.classes);
}

}  // namespace adanet
