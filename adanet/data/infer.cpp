#include "adanet/data/infer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/base/text.h"

namespace adanet {
namespace {

constexpr std::size_t most_inferred_classes = 20;
constexpr std::size_t most_classes = 1000;

bool all_numbers(const Column& column) {
  return std::ranges::all_of(column.spellings, [](const std::string& cell) { return parse_cell(cell).has_value(); });
}

// A few words among many numbers are more likely typing errors than categories.
bool mostly_numbers(const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  std::size_t distinct = 0;
  std::size_t number_rows = 0;
  std::size_t text_rows = 0;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const auto number = parse_cell(column.spellings[code]);
    if (!number) text_rows += counts[code];
    if (!number || std::isnan(*number)) continue;
    ++distinct;
    number_rows += counts[code];
  }
  return text_rows == 0 || (distinct > most_inferred_classes && text_rows * 19 <= number_rows);
}

struct Spread {
  std::size_t count = 0;
  double mean = 0;
  double deviation = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  explicit Spread(const std::vector<double>& values) {
    for (const double value : values) {
      if (std::isnan(value)) continue;
      ++count;
      mean += value;
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
    if (count == 0) return;
    mean /= static_cast<double>(count);
    for (const double value : values) deviation += std::isnan(value) ? 0 : (value - mean) * (value - mean);
    deviation = std::sqrt(deviation / static_cast<double>(count));
  }

  // Beyond 64 deviations from zero, the distance alone takes 6 of float32's 24 bits.
  double offset() const { return std::abs(mean) > 64 * deviation ? mean : 0; }
};

std::optional<Feature> drop(const Column& column, std::string_view reason, Notices& notices) {
  notices.push_back(fmt::format("column {} is left out: {}", in_quotes(column.name), reason));
  return std::nullopt;
}

std::optional<Feature> numeric_feature(const Table& table, const Column& column, Notices& notices) {
  const Spread spread(table.numbers(column, "correct it, or make the column categorical under data.types"));
  if (spread.count == 0) return drop(column, "it is empty", notices);
  const bool has_missing = spread.count < table.rows();
  if (spread.least == spread.greatest && !has_missing) return drop(column, "it has one value", notices);
  const bool constant = spread.least == spread.greatest;
  return Feature{.name = column.name, .has_missing = has_missing, .offset = constant ? 0 : spread.offset()};
}

std::optional<Feature> categorical_feature(const Column& column, Notices& notices) {
  if (column.spellings.size() == 1) return drop(column, "it has one value", notices);
  const std::vector<std::size_t> counts = column.counts();
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return counts[a] != counts[b] ? counts[a] > counts[b] : column.spellings[a] < column.spellings[b];
  });
  // Among many levels, one that occurs once teaches nothing, and would only swell the model file.
  const std::size_t least_count = counts.size() > 1000 ? 2 : 1;
  Feature feature{.name = column.name, .type = ColumnType::categorical};
  for (const std::size_t code : order) {
    if (column.spellings[code].empty() || counts[code] < least_count) {
      feature.has_missing = true;
    } else {
      feature.levels.push_back(column.spellings[code]);
    }
  }
  if (feature.levels.empty() || (counts[order.front()] == 1 && counts.size() > most_inferred_classes)) {
    return drop(column, "its text is different in every row", notices);
  }
  return feature;
}

struct Class {
  std::string spelling;
  std::size_t rows = 0;
};

// In sorted order. Numbers sort by value, and 1 and 1.0 are one class.
std::vector<Class> classes_of(const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  const bool numeric = all_numbers(column);
  std::map<std::pair<double, std::string>, Class> sorted;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const std::string& cell = column.spellings[code];
    const auto key = numeric ? std::pair(parse_cell(cell).value_or(0), std::string()) : std::pair(0.0, cell);
    sorted.try_emplace(key, Class{cell}).first->second.rows += counts[code];
  }
  std::vector<Class> classes;
  classes.reserve(sorted.size());
  for (const auto& [key, each] : sorted) classes.push_back(each);
  return classes;
}

Task infer_task(const Column& column, const std::vector<Class>& classes) {
  if (!column.is_spelt()) return Task::regression;
  if (classes.size() == 2) return Task::binary;
  if (!mostly_numbers(column)) return Task::multiclass;
  const auto recurring_integer = [](const Class& each) {
    const double value = parse_cell(each.spelling).value_or(0.5);
    return each.rows > 1 && value == std::floor(value);
  };
  const bool few = classes.size() <= most_inferred_classes;
  return few && std::ranges::all_of(classes, recurring_integer) ? Task::multiclass : Task::regression;
}

void move_positive_last(Target& target, const std::string& positive) {
  if (target.task != Task::binary) throw InputError("head.positive applies only to a binary task");
  const auto matches = [&](const std::string& name) {
    return name == positive || (parse_number(name) && parse_number(name) == parse_number(positive));
  };
  if (matches(target.classes[1])) return;
  if (!matches(target.classes[0])) {
    throw InputError(fmt::format("head.positive: the target {} has no class {}; {}", in_quotes(target.name),
                                 in_quotes(positive), suggest(positive, target.classes)));
  }
  std::swap(target.classes[0], target.classes[1]);
}

}  // namespace

std::optional<Feature> infer_feature(const Table& table, const Column& column, std::optional<ColumnType> type,
                                     Notices& notices) {
  const bool numeric = type ? type == ColumnType::numeric : mostly_numbers(column);
  return numeric ? numeric_feature(table, column, notices) : categorical_feature(column, notices);
}

Target infer_target(const Table& table, const TargetRequest& request) {
  const Column& column = table.column(request.name);
  const auto fail = [&](const std::string& message) {
    throw InputError(fmt::format("{}: the target {} {}", table.file, in_quotes(request.name), message));
  };
  const std::vector<Class> classes = classes_of(column);
  if (classes.size() == 1)
    fail(fmt::format("is always {}, so there is nothing to learn", in_quotes(classes[0].spelling)));

  Target target{.name = request.name, .task = request.task.value_or(infer_task(column, classes)), .head = request.head};
  if (target.task == Task::regression) {
    const Spread spread(table.numbers(column, "correct it, or set the task to multiclass"));
    if (spread.deviation > 1e18 || spread.deviation < 1e-18 || std::isnan(spread.deviation)) {
      fail(fmt::format("has a standard deviation of {:g}, outside 1e-18 to 1e18; rescale it", spread.deviation));
    }
    if (request.nonnegative && spread.least < 0)
      fail(fmt::format("goes down to {}, but a count cannot be negative", spread.least));
    target.offset = request.nonnegative ? 0 : spread.offset();
    target.mean = spread.mean - target.offset;
    target.scale = spread.deviation;
  } else if (target.task == Task::binary && classes.size() != 2) {
    fail(fmt::format("has {} values, but a binary task needs 2; use multiclass or regression", classes.size()));
  } else if (classes.size() > most_classes) {
    fail(
        fmt::format("has {} classes, above the limit of {}; check that it is the right column, and that its numbers "
                    "have decimal points and no units",
                    classes.size(), most_classes));
  } else {
    for (const Class& each : classes) target.classes.push_back(each.spelling);
  }
  if (request.positive) move_positive_last(target, *request.positive);
  return target;
}

std::vector<bool> labelled_rows(const Column& target) {
  std::vector<bool> labelled;
  for (const double number : target.numbers) labelled.push_back(!std::isnan(number));
  const bool numeric = all_numbers(target);
  std::vector<bool> is_label;
  is_label.reserve(target.spellings.size());
  for (const std::string& cell : target.spellings) {
    is_label.push_back(numeric ? !std::isnan(parse_cell(cell).value_or(0)) : !cell.empty());
  }
  for (const std::uint32_t code : target.codes) labelled.push_back(is_label[code]);
  return labelled;
}

}  // namespace adanet
