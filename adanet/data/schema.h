#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adanet/base/setting.h"

#pragma GCC visibility push(default)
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
  /// Of free text: the code of one of its terms, and no measure of anything. It is a position, counted from 1, in the
  /// `levels` of the column's first such feature. Together they list the highest codes that it has, and then zeros.
  term,
};
constexpr std::array<const char*, 10> names_of(Part /*any*/) {
  return {"whole", "days", "month", "day", "weekday", "hour", "clock", "word", "word_count", "term"};
}

/// How a date such as 01/02/2024 is read.
enum class DateOrder : std::uint8_t { infer, day_first, month_first };
constexpr std::array<const char*, 3> names_of(DateOrder /*any*/) { return {"infer", "day_first", "month_first"}; }

/// How a column's dates are read.
struct DateStyle {
  DateOrder order = DateOrder::infer;
  /// Dates like 01.02.2024 have an order of their own, since nearly all who write dots put the day first.
  DateOrder dotted_order = DateOrder::infer;
  /// The latest year that two digits stand for, if that is not 2068.
  std::optional<int> last_short_year;

  /// With `other`'s choices where this has none.
  DateStyle or_else(DateStyle other) const;
  bool operator==(const DateStyle&) const = default;
};

/// The most that a column's dates said about their time zones.
enum class Zones : std::uint8_t { none, utc, offsets };
constexpr std::array<const char*, 3> names_of(Zones /*any*/) { return {"none", "utc", "offsets"}; }

/// How a column's numbers were written: all whole and plain, with a decimal point or comma, or with commas for
/// thousands.
enum class NumberStyle : std::uint8_t { none, point, comma, thousands };
constexpr std::array<const char*, 4> names_of(NumberStyle /*any*/) { return {"none", "point", "comma", "thousands"}; }

/// How the training file wrote a column's numbers. It settles what a later cell is worth, whatever rows are beside it.
/// Members of this type have an initialiser, without which GCC 12 wrongly finds `unit` uninitialised.
struct Notation {
  NumberStyle style = NumberStyle::none;
  /// What the values are in, such as kg, % or $. Empty for plain numbers.
  std::string unit;
  /// Whether a cell in another unit is converted or refused. If not, a percent or currency sign is passed over.
  bool converts_units = false;
  /// For plain numbers: whether 15% is 0.15, as opposed to 15.
  bool holds_fractions = false;
  /// For percentages: a smaller number that has no percent sign is a fraction, so that 0.15 is 15%.
  double fractions_below = 0;
  /// For durations: whether 1:30 is an hour and a half, as opposed to a minute and a half.
  bool colon_follows_hours = false;
  /// Whether text among the numbers or dates is missing, as opposed to an error.
  bool words_are_missing = false;

  bool operator==(const Notation&) const = default;
};

/// Which way a model's predictions may move as a column's value rises.
enum class Trend : std::uint8_t { increasing, decreasing };
constexpr std::array<const char*, 2> names_of(Trend /*any*/) { return {"increasing", "decreasing"}; }

/// How a column's cells become one of the float32 values that a graph reads.
///
/// A number becomes itself less `offset`, over `magnitude`, and a missing value NaN. A category becomes its position in
/// `levels` counted from 1, and a missing value or an unknown category 0.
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
  Notation notation = Notation();
  DateStyle dates;
  /// A later file whose dates differ in this gets a warning.
  Zones zones = Zones::none;
  /// One, unless the values are too small or too large to compute with in float32. Then it is a power of ten.
  double magnitude = 1;
  /// From `data.monotone`.
  std::optional<Trend> monotone;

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

/// How a target's probabilities become a class. With no field set, the likeliest is predicted.
struct Decision {
  /// For a binary target: the positive class is predicted above this probability.
  std::optional<double> threshold;
  /// For any other: what is added to the logarithm of each class's probability, before the highest is taken.
  std::vector<double> offsets;
  /// Or else, for each actual class in turn, the cost of predicting each. The least expected cost is then taken.
  std::vector<double> costs;

  bool is_set() const { return threshold || !offsets.empty() || !costs.empty(); }
  bool operator==(const Decision&) const = default;
};

/// How a target's cells become labels: a class's position in `classes`, or what `label_of` makes of the number.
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
  Notation notation = Notation();
  /// The least that is predicted, as a label. Set if no label is negative.
  std::optional<double> floor;
  /// As a feature's.
  double magnitude = 1;
  Decision decision = Decision();

  double label_of(double number) const { return (number - offset) / magnitude; }
  double number_of(double label) const { return label * magnitude + offset; }
  /// Whether its labels are the numbers themselves.
  bool is_unscaled() const { return offset == 0 && magnitude == 1; }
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
  Notation weight_notation = Notation();
  /// As a feature's.
  double weight_magnitude = 1;
  std::optional<ImageShape> image;
  /// Cells that mean a missing value, besides the usual ones.
  std::vector<std::string> missing;
  /// The spec's `head` and `metrics`. Scoring needs them, and predicting does not.
  Setting head;
  Setting metrics;
  /// How many columns the training file had up to its last filled one, if it did not name them.
  std::size_t unnamed_columns = 0;
  /// The spec's `search.metric`, or empty.
  std::string metric;

  std::size_t prediction_width() const;
  /// What to call a target in output: its name, after its head's if another head predicts the same column.
  std::string output_name(std::size_t target) const;

  bool operator==(const Schema&) const = default;
};

}  // namespace adanet
#pragma GCC visibility pop
