#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "adanet/base/error.h"
#include "adanet/data/cells/codes.h"
#include "adanet/data/cells/level_index.h"
#include "adanet/data/columns/census.h"
#include "adanet/data/columns/levels.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/infer/identifiers.h"
#include "adanet/data/infer/infer.h"
#include "adanet/data/infer/prediction_floor.h"
#include "adanet/data/limits.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

constexpr std::size_t most_inferred_classes = 20;

struct Class {
  std::string spelling;
  std::string key;
  std::optional<double> number;
  std::size_t rows = 0;
};

// Numbers sort by value, and words without regard to case, so that Yes follows no.
std::vector<Class> classes_of(const Table& table, const Column& column, Notices& notices) {
  std::vector<Class> classes;
  for (const auto& [spelling, rows] : levels_of(table, column, notices)) {
    classes.push_back({spelling, loose_key(spelling), level_number(spelling, column.writing.decimal), rows});
  }
  const bool numeric = std::ranges::all_of(classes, [](const Class& each) { return each.number.has_value(); });
  std::ranges::sort(classes, {}, [&](const Class& each) {
    return std::tuple(numeric ? each.number : std::nullopt, std::string_view(each.key),
                      std::string_view(each.spelling));
  });
  return classes;
}

std::size_t count_singletons(const std::vector<Class>& classes) {
  return static_cast<std::size_t>(std::ranges::count(classes, 1U, &Class::rows));
}

/// Digits that recur, and whose spelling or name says that they are no amounts. A stray leading zero is a slip.
bool are_codes(const Table& table, const Column& column, const std::vector<Class>& classes) {
  const bool is_named = is_named_as_classes(column.name);
  std::size_t spelt_as_codes = 0;
  for (const Class& each : classes) {
    if (each.number && each.spelling.find_first_not_of(is_named ? ".0123456789" : "0123456789") != std::string::npos)
      return false;
    spelt_as_codes += is_code(each.spelling) ? each.rows : 0;
  }
  const bool is_spelt = spelt_as_codes > std::max<std::size_t>(1, table.rows() / 100) && !is_named_as_time(column.name);
  return 2 * count_singletons(classes) <= table.rows() && (is_named || is_spelt);
}

/// Sections and versions have 1.10 beside 1.1 or 1.9. Amounts that are padded unevenly have 1.50 too.
bool are_sections(const std::vector<Class>& classes) {
  const auto has = [&](const auto& test) { return std::ranges::any_of(classes, test, &Class::spelling); };
  const auto is_padded = [](std::string_view cell) {
    return cell.size() > 2 && cell.ends_with('0') && cell.find('.') < cell.size() - 2 && !cell.ends_with(".10") &&
           !cell.ends_with(".20");
  };
  const auto has_tenth_after = [&](std::string_view cell) {
    if (!cell.ends_with(".1") && !cell.ends_with(".9")) return false;
    return has([tenth = fmt::format("{}10", cell.substr(0, cell.size() - 1))](const std::string& other) {
      return other == tenth;
    });
  };
  return std::ranges::all_of(classes, [](const Class& each) { return each.number.has_value(); }) &&
         10 * count_singletons(classes) <= classes.size() && !has(is_padded) && has(has_tenth_after);
}

Task infer_task(const Table& table, const Column& column, const std::vector<Class>& classes) {
  if (!column.is_spelt()) return Task::regression;
  if (classes.size() == 2) return Task::binary;
  if (column.type == Column::Type::category || are_codes(table, column, classes) || are_sections(classes))
    return Task::multiclass;
  const NumberSurvey survey(table, column);
  const auto has_fraction = [](const Class& each) {
    const std::optional<Amount> amount = parse_amount(each.spelling);
    return amount && amount->number > std::floor(amount->number);
  };
  const bool has_many = survey.census().distinct_passed > most_inferred_classes;
  if (survey.holds_amounts() && (has_many || std::ranges::any_of(classes, has_fraction))) return Task::regression;
  // Many numbers beside other text are amounts that need correcting, and not hundreds of classes.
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

void fit_scale(const Table& table, const Column& column, const TargetRequest& request, Target& target) {
  const bool nonnegative = request.nonnegative;
  std::vector<double> labels =
      numbers_in(table, column, "correct it, list it in data.missing, or set the task to multiclass");
  const Spread written(labels);
  if (written.least == written.greatest) {
    refuse(table, target, fmt::format("is always {}, so there is nothing to learn", written.least));
  }
  if (request.nonzero && written.least <= 0) {
    refuse(table, target,
           fmt::format("goes down to {}, but the relative loss, for mape, needs labels above 0", written.least));
  }
  if (nonnegative && written.least < 0) {
    refuse(table, target,
           fmt::format("goes down to {}, but under a loss for counts, rates or logarithms it cannot be negative",
                       written.least));
  }
  target.offset = nonnegative ? 0 : centring_offset(labels);
  target.magnitude = magnitude_of(std::array{written.least, written.greatest}, target.offset);
  for (double& label : labels) label = target.label_of(label);
  const Spread spread(labels);
  target.mean = spread.mean;
  target.scale = spread.deviation;
  if (!nonnegative) target.floor = prediction_floor(target, written.least);
  target.notation = NumberSurvey(table, column).notation();
  target.notation.words_are_missing = true;  // as they were in the rows that training left out
}

}  // namespace

Task task_for(const Table& table, const TargetRequest& request) {
  const Column& column = table.column(request.name);
  Notices unused;
  return request.task ? *request.task : infer_task(table, column, classes_of(table, column, unused));
}

Target infer_target(const Table& table, const TargetRequest& request, Notices& notices) {
  const Column& column = table.column(request.name);
  Notices of_classes;
  const std::vector<Class> classes = classes_of(table, column, of_classes);
  Target target{.name = request.name,
                .task = request.task ? *request.task : infer_task(table, column, classes),
                .head = request.head};
  if (classes.size() == 1) {
    const char* const form = target.task == Task::regression ? "is always" : "has one class,";
    refuse(table, target, fmt::format("{} {}, so there is nothing to learn", form, in_quotes(classes[0].spelling)));
  }
  if (target.task == Task::regression) {
    fit_scale(table, column, request, target);
  } else if (target.task == Task::binary && classes.size() != 2) {
    refuse(table, target,
           fmt::format("has {} values, but a binary task needs 2; use multiclass or regression", classes.size()));
  } else if (classes.size() > most_classes) {
    refuse(table, target,
           fmt::format("has {} classes, above the limit of {}; check that it is the right column, or set the task to "
                       "regression if it holds amounts",
                       classes.size(), most_classes));
  } else if (!request.task && column.type != Column::Type::category && classes.size() > most_inferred_classes &&
             2 * count_singletons(classes) > table.rows()) {
    refuse(table, target,
           fmt::format("differs in most rows, but has cells like {} that are not numbers; write them as plain numbers, "
                       "or set the task to multiclass",
                       in_quotes(Census(table, column, looks_like_number).example)));
  } else {
    for (const Class& each : classes) {
      target.classes.push_back(each.spelling);
      if (!is_missing_word(each.spelling) || column.type == Column::Type::category) continue;
      notices.push_back(
          fmt::format("the target {} has the class {} in {}; if that means no label, list it in data.missing",
                      in_quotes(target.name), in_quotes(each.spelling), counted(each.rows, "row")));
    }
    std::ranges::move(of_classes, back_inserter(notices));
  }
  if (request.positive && target.task == Task::binary) move_positive_last(target, *request.positive);
  return target;
}

}  // namespace adanet
