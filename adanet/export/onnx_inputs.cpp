#include "adanet/export/onnx_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "adanet/data/encode/cell_encoder.h"
#include "adanet/export/onnx_words.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Type = OnnxWriter::Type;

/// A float64 tensor that can be written in formulas.
struct Doubles {
  OnnxFile& onnx;
  std::string tensor;

  Doubles apply(const char* type, const std::string& other) const { return {onnx, onnx.node(type, {tensor, other})}; }
  Doubles operator+(const Doubles& other) const { return apply("Add", other.tensor); }
  Doubles operator-(const Doubles& other) const { return apply("Sub", other.tensor); }
  Doubles operator+(double number) const { return apply("Add", onnx.float64(number)); }
  Doubles operator*(double number) const { return apply("Mul", onnx.float64(number)); }
  Doubles operator/(double number) const { return apply("Div", onnx.float64(number)); }

  Doubles floor() const { return {onnx, onnx.node("Floor", {tensor})}; }
  Doubles quotient(double divisor) const { return (*this / divisor).floor(); }
  Doubles remainder(double divisor) const { return *this - quotient(divisor) * divisor; }
};

/// The Gregorian calendar repeats every 400 years. Counting years from March puts the leap day last.
Doubles month_or_day(const Doubles& days, Part part) {
  const Doubles of_era = (days.floor() + 719468).remainder(146097);
  const Doubles year =
      (of_era - of_era.quotient(1460) + of_era.quotient(36524) - of_era.quotient(146096)).quotient(365);
  const Doubles of_year = of_era - (year * 365 + year.quotient(4) - year.quotient(100));
  const Doubles from_march = (of_year * 5 + 2).quotient(153);
  return (part == Part::month ? (from_march + 2).remainder(12) : of_year - (from_march * 153 + 2).quotient(5)) + 1;
}

Doubles part_of(const Doubles& value, Part part) {
  if (part == Part::month || part == Part::day) return month_or_day(value, part);
  if (part == Part::weekday) return (value.floor() + 3).remainder(7);
  if (part == Part::hour) return (value - value.floor()) * 24;
  return value;
}

/// Moves the ASCII letters of the alphabet that starts at `from` to the one that starts at `to`.
std::string in_case(std::string text, char from, char to) {
  for (char& letter : text) {
    if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
  }
  return text;
}

std::string unit_of_input(const Feature& feature) {
  if (feature.part == Part::whole) return feature.notation.unit;
  return feature.part == Part::clock ? "seconds since midnight" : "days since 1970";
}

class InputLowering {
 public:
  InputLowering(const Schema& schema, OnnxFile& onnx) : schema_(schema), onnx_(onnx) {}

  std::string image() {
    const ImageShape& shape = *schema_.image;
    const std::string pixels = onnx_.input("image", Type::float32, {shape.height, shape.width, shape.channels});
    std::vector<float> offsets;
    for (const Feature& feature : schema_.features) offsets.push_back(static_cast<float>(feature.offset));
    const std::string flat = blank_missing(onnx_.reshape_rows(pixels, {shape.size()}), Type::float32);
    return onnx_.node("Sub", {flat, onnx_.floats(offsets)});
  }

  std::string columns() {
    for (const CellEncoder& column : cell_encoders(schema_)) add_column(column);
    // Plain numbers are checked for missing values all at once, and then put back among the others.
    if (!plain_.empty()) encoded_.push_back(blank_missing(onnx_.concat(plain_), Type::float32));
    for (std::int64_t& place : places_) place = place < 0 ? encoded_width_ - 1 - place : place;
    const std::string features = onnx_.concat(encoded_);
    return std::ranges::is_sorted(places_) ? features : onnx_.columns(features, places_);
  }

 private:
  void add_column(const CellEncoder& column) {
    const std::span<const Feature> features = column.features();
    const Feature& first = column.feature();
    if (is_of_text(first.part)) {
      return add_encoded(lower_words(onnx_.input(first.name, Type::string, {1}), features, schema_.missing, onnx_),
                         features.size());
    }
    if (first.type == ColumnType::categorical) return add_encoded(category_codes(column));
    const bool fine = std::ranges::any_of(
        features, [](const Feature& f) { return f.offset != 0 || f.magnitude != 1 || f.part == Part::hour; });
    const std::string input = onnx_.input(first.name, fine ? Type::float64 : Type::float32, {1});
    if (const std::string unit = unit_of_input(first); !unit.empty()) onnx_.metadata(first.name + "/unit", unit);
    if (!fine && first.part == Part::whole) {
      plain_.push_back(input);
      return places_.push_back(-std::ssize(plain_));
    }
    const std::string wide = onnx_.cast(input, Type::float64);
    const Doubles value{onnx_, first.part == Part::whole ? blank_missing(wide, Type::float64) : wide};
    for (const Feature& feature : features) {
      const Doubles centred = part_of(value, feature.part) + -feature.offset;
      add_encoded(
          onnx_.cast(feature.magnitude == 1 ? centred.tensor : (centred / feature.magnitude).tensor, Type::float32));
    }
  }

  void add_encoded(std::string tensor, std::size_t width = 1) {
    for (std::size_t i = 0; i < width; ++i) places_.push_back(encoded_width_++);
    encoded_.push_back(std::move(tensor));
  }

  // ONNX matches strings exactly, so the likeliest other spellings of each level are listed too.
  std::string category_codes(const CellEncoder& encoder) {
    const Feature& feature = encoder.feature();
    std::set<std::string> spellings{""};
    for (const std::string& level : feature.levels) {
      spellings.insert({level, in_case(level, 'A', 'a'), in_case(level, 'a', 'A')});
      if (const auto number = parse_number(level))
        spellings.insert({fmt::to_string(*number), fmt::format("{:.1f}", *number)});
    }
    const std::vector<std::string> keys(spellings.begin(), spellings.end());
    std::vector<float> codes(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) encoder.encode(keys[i], {&codes[i], 1});
    return onnx_.node("ai.onnx.ml.LabelEncoder", {onnx_.input(feature.name, Type::string, {1})},
                      {{"keys_strings", keys}, {"values_floats", codes}, {"default_float", 0.F}});
  }

  /// Turns infinities, and the numbers that the schema lists as missing, into NaN.
  std::string blank_missing(const std::string& numbers, Type type) {
    const auto constant = [&](double x) {
      return type == Type::float64 ? onnx_.float64(x) : onnx_.scalar(static_cast<float>(x));
    };
    std::string missing = onnx_.node("IsInf", {numbers});
    for (const std::string& cell : schema_.missing) {
      if (const auto number = parse_number(cell)) {
        missing = onnx_.node("Or", {missing, onnx_.node("Equal", {numbers, constant(*number)})});
      }
    }
    return onnx_.node("Where", {missing, constant(std::numeric_limits<double>::quiet_NaN()), numbers});
  }

  const Schema& schema_;
  OnnxFile& onnx_;
  std::vector<std::string> plain_;
  std::vector<std::string> encoded_;
  std::int64_t encoded_width_ = 0;
  /// Each feature's position among the columns of `encoded_`, or counted down from −1 in `plain_`.
  OnnxWriter::Int64s places_;
};

}  // namespace

std::string lower_inputs(const Schema& schema, OnnxFile& onnx) {
  InputLowering lowering(schema, onnx);
  return schema.image ? lowering.image() : lowering.columns();
}

}  // namespace adanet
