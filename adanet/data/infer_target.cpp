#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "adanet/base/error.h"
#include "adanet/base/text.h"
#include "adanet/data/census.h"
#include "adanet/data/infer.h"
#include "adanet/data/level_index.h"
#include "adanet/data/limits.h"
#include "adanet/data/number_survey.h"
#include "adanet/data/prediction_floor.h"
#include "adanet/data/spread.h"

namespace adanet {
namespace {

constexpr std::size_t most_inferred_classes = 20;

struct Class {
  std::string spelling;
  std::optional<double> number;
  std::size_t rows = 0;
};

// In sorted order. Numbers sort by value, and 1 and 1.0 are one class.
std::vector<Class> classes_of(const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  std::vector<Class> classes;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    classes.push_back({column.spellings[code], level_number(column.spellings[code], column.decimal), counts[code]});
  }
  const bool numeric = std::ranges::all_of(classes, [](const Class& each) { return each.number.has_value(); });
  std::map<std::pair<double, std::string>, Class> sorted;
  for (const Class& each : classes) {
    const auto key = numeric ? std::pair(each.number.value_or(0), std::string()) : std::pair(0.0, each.spelling);
    sorted.try_emplace(key, Class{each.spelling, each.number}).first->second.rows += each.rows;
  }
  classes.clear();
  for (const auto& [key, each] : sorted) classes.push_back(each);
  return classes;
}

Task infer_task(const Table& table, const Column& column, const std::vector<Class>& classes) {
  if (!column.is_spelt()) return Task::regression;
  if (classes.size() == 2) return Task::binary;
  // Many numbers beside some words are amounts that need correcting, and not hundreds of classes.
  const Census numbers(table, column, looks_like_number);
  if (numbers.failed > 0 && (numbers.distinct_passed <= most_inferred_classes || numbers.failed > numbers.passed)) {
    return Task::multiclass;
  }
  const auto recurring_integer = [](const Class& each) {
    return each.rows > 1 && each.number && *each.number == std::floor(*each.number);
  };
  const bool few = classes.size() <= most_inferred_classes;
  return few && std::ranges::all_of(classes, recurring_integer) ? Task::multiclass : Task::regression;
}

std::size_t count_singletons(const std::vector<Class>& classes) {
  return static_cast<std::size_t>(std::ranges::count(classes, 1U, &Class::rows));
}

void move_positive_last(Target& target, const std::string& positive) {
  const std::optional<std::size_t> found = LevelIndex(target.classes).find(positive);
  if (!found) {
    throw InputError(fmt::format("head.positive: the target {} has no class {}; {}", in_quotes(target.name),
                                 in_quotes(positive), suggest(positive, target.classes)));
  }
  std::swap(target.classes[*found], target.classes[1]);
}

[[noreturn]] void refuse(const Table& table, const Target& target, std::string_view fault) {
  throw InputError(fmt::format("{}: the target {} {}", table.file, in_quotes(target.name), fault));
}

void fit_scale(const Table& table, const Column& column, bool nonnegative, Target& target) {
  std::vector<double> labels =
      table.numbers(column, "correct it, list it in data.missing, or set the task to multiclass");
  const Spread written(labels);
  if (written.least == written.greatest) {
    refuse(table, target, fmt::format("is always {}, so there is nothing to learn", written.least));
  }
  if (nonnegative && written.least < 0) {
    refuse(table, target, fmt::format("goes down to {}, but a count or rate cannot be negative", written.least));
  }
  target.offset = nonnegative ? 0 : centring_offset(labels);
  target.magnitude = magnitude_of(std::array{written.least, written.greatest}, target.offset);
  for (double& label : labels) label = target.label_of(label);
  const Spread spread(labels);
  target.mean = spread.mean;
  target.scale = spread.deviation;
  if (!nonnegative) target.floor = prediction_floor(target, written.least);
  target.notation = NumberSurvey(table, column).notation();
  target.notation.words_are_gaps = true;  // as they were in the rows that training left out
}

}  // namespace

Target infer_target(const Table& table, const TargetRequest& request, Notices& notices) {
  const Column& column = table.column(request.name);
  const std::vector<Class> classes = classes_of(column);
  Target target{
      .name = request.name, .task = request.task.value_or(infer_task(table, column, classes)), .head = request.head};
  if (classes.size() == 1) {
    refuse(table, target, fmt::format("is always {}, so there is nothing to learn", in_quotes(classes[0].spelling)));
  }
  if (target.task == Task::regression) {
    fit_scale(table, column, request.nonnegative, target);
  } else if (target.task == Task::binary && classes.size() != 2) {
    refuse(table, target,
           fmt::format("has {} values, but a binary task needs 2; use multiclass or regression", classes.size()));
  } else if (classes.size() > most_classes) {
    refuse(table, target,
           fmt::format("has {} classes, above the limit of {}; check that it is the right column, and that its numbers "
                       "have no units",
                       classes.size(), most_classes));
  } else if (!request.task && classes.size() > most_inferred_classes && 2 * count_singletons(classes) > table.rows()) {
    refuse(table, target,
           fmt::format("differs in most rows, but has cells like {} that are not numbers; write them as plain numbers, "
                       "or set the task to multiclass",
                       in_quotes(Census(table, column, looks_like_number).example)));
  } else {
    for (const Class& each : classes) {
      target.classes.push_back(each.spelling);
      if (!is_gap_word(each.spelling)) continue;
      notices.push_back(
          fmt::format("the target {} has the class {} in {}; if that means no label, list it in data.missing",
                      in_quotes(target.name), in_quotes(each.spelling), counted(each.rows, "row")));
    }
    note_near_twins(column, target.classes, notices);
  }
  if (request.positive && target.task == Task::binary) move_positive_last(target, *request.positive);
  return target;
}

std::vector<bool> labelled_rows(const Table& table, const Column& target) {
  std::vector<bool> labelled;
  for (const double number : target.numbers) labelled.push_back(!std::isnan(number));
  const bool numeric = Census(table, target, looks_like_number).failed == 0;
  NumberReader reader(target.decimal, table.sentinels);
  std::vector<bool> is_label;
  is_label.reserve(target.spellings.size());
  for (const std::string& cell : target.spellings) {
    is_label.push_back(numeric ? !std::isnan(reader.read(cell).value_or(0))
                               : !cell.empty() && !table.sentinels.has(cell));
  }
  for (const std::uint32_t code : target.codes) labelled.push_back(is_label[code]);
  return labelled;
}

}  // namespace adanet
