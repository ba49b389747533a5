#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adanet/options/setting.h"

namespace adanet {

enum class ColumnType : std::uint8_t { numeric, categorical };
constexpr std::array<const char*, 2> names_of(ColumnType /*any*/) { return {"numeric", "categorical"}; }

/// What a feature takes from its column. A column of dates or of free text gives several numeric features.
enum class Part : std::uint8_t {
  /// The number or the category itself.
  whole,
  /// Of a date: days since 1970, with the time of day as a fraction.
  days,
  /// From 1 to 12.
  month,
  /// From 1 to 31.
  day,
  /// From 0 for Monday to 6.
  weekday,
  /// From 0 up to 24, with a fraction.
  hour,
  /// Of a time of day that has no date: seconds since midnight.
  clock,
  /// Of free text: 1 if it has the feature's `word`, and otherwise 0.
  word,
  word_count,
};
constexpr std::array<const char*, 9> names_of(Part /*any*/) {
  return {"whole", "days", "month", "day", "weekday", "hour", "clock", "word", "word_count"};
}

/// How a date such as 01/02/2024 is read.
enum class DateOrder : std::uint8_t { infer, day_first, month_first };
constexpr std::array<const char*, 3> names_of(DateOrder /*any*/) { return {"infer", "day_first", "month_first"}; }

/// How a column's dates are read.
struct DateStyle {
  DateOrder order = DateOrder::infer;
  /// Dates like 01.02.2024 have an order of their own, since nearly all who write dots put the day first.
  DateOrder dotted_order = DateOrder::infer;

  /// With `other`'s orders where this has none.
  DateStyle or_else(DateStyle other) const;
  bool operator==(const DateStyle&) const = default;
};

/// The most that a column's dates said about their time zones.
enum class Zones : std::uint8_t { none, utc, offsets };
constexpr std::array<const char*, 3> names_of(Zones /*any*/) { return {"none", "utc", "offsets"}; }

/// How a column's numbers were written: all whole and plain, with a decimal point or comma, or with commas for
/// thousands.
enum class Marks : std::uint8_t { none, point, comma, thousands };
constexpr std::array<const char*, 4> names_of(Marks /*any*/) { return {"none", "point", "comma", "thousands"}; }

/// How a column's cells become one of the float32 values that a graph reads.
///
/// A number becomes itself less `offset`, and a gap NaN. A category becomes its position in `levels` counted from 1,
/// and a gap or an unknown category 0.
struct Feature {
  /// The column's. The features of one column adjoin.
  std::string name;
  ColumnType type = ColumnType::numeric;
  bool has_missing = false;
  /// Zero, unless the values lie so far from zero that float32 would blur their differences.
  double offset = 0;
  /// Most frequent first.
  std::vector<std::string> levels;
  Part part = Part::whole;
  std::string word;
  /// How the training file wrote numbers and dates. They settle a later file that could be read either way.
  Marks marks = Marks::none;
  DateStyle dates;
  /// The percent or currency sign that its numbers had, and its dates' zones. A later file that differs gets a warning.
  std::string unit;
  Zones zones = Zones::none;

  bool operator==(const Feature&) const = default;
};

/// Says that the features are the pixels of one image: row after row, with each pixel's channels together.
struct ImageShape {
  std::size_t height = 0;
  std::size_t width = 0;
  std::size_t channels = 1;

  std::size_t size() const { return height * width * channels; }
  bool operator==(const ImageShape&) const = default;
};

/// What one target column holds. Each label of a multilabel head is a binary column.
enum class Task : std::uint8_t { regression, binary, multiclass };
constexpr std::array<const char*, 3> names_of(Task /*any*/) { return {"regression", "binary", "multiclass"}; }

/// How a target's cells become labels: a class's position in `classes`, or the number less `offset`.
struct Target {
  std::string name;
  Task task = Task::regression;
  /// As the training file spelt them. In a binary task the second is the positive class.
  std::vector<std::string> classes;
  double offset = 0;
  /// The labels' mean and standard deviation, which put regression logits on a standard scale.
  double mean = 0;
  double scale = 1;
  /// The named head that predicts it, if the spec names its heads.
  std::string head;
  Marks marks = Marks::none;
  std::string unit;
  /// The least that is predicted, less `offset` as labels are. Set if no label is negative.
  std::optional<double> floor;

  /// Its columns among a model's predictions: one for each class's probability, or one for the number.
  std::size_t prediction_width() const { return classes.empty() ? 1 : classes.size(); }
  bool operator==(const Target&) const = default;
};

/// What a model knows of its table and its task. It is fitted on the training file and stored in the model file.
struct Schema {
  std::vector<Feature> features;
  /// Labels have a column for each, and predictions have their columns side by side, in this order.
  std::vector<Target> targets;
  /// The column of row weights, or empty.
  std::string weight_column;
  Marks weight_marks = Marks::none;
  std::optional<ImageShape> image;
  /// Cells that mean a gap, besides the usual ones.
  std::vector<std::string> missing;
  /// The spec's `head` and `metrics`. Scoring needs them, and predicting does not.
  Setting head;
  Setting metrics;
  /// How many columns the training file had up to its last filled one, if it did not name them.
  std::size_t unnamed_columns = 0;

  std::size_t prediction_width() const;
  /// What to call a target in output: its name, after its head's if another head predicts the same column.
  std::string output_name(std::size_t target) const;

  bool operator==(const Schema&) const = default;
};

}  // namespace adanet
