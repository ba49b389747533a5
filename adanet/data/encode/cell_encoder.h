#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "adanet/data/cells/level_index.h"
#include "adanet/data/cells/numbers.h"
#include "adanet/data/cells/text_map.h"
#include "adanet/data/schema.h"

namespace adanet {

constexpr bool is_of_text(Part part) { return part == Part::word || part == Part::word_count || part == Part::term; }

/// Turns one column's cells into its features. Threads may share it, and plain numbers and known categories take no
/// allocation. The schema must outlive it.
class CellEncoder {
 public:
  enum class Found : std::uint8_t { value, missing, unseen_category };

  /// For the column whose features start at `first_feature`.
  CellEncoder(const Schema& schema, std::size_t first_feature);

  std::span<const Feature> features() const { return features_; }
  /// The first of the column's features.
  const Feature& feature() const { return features_.front(); }
  std::size_t width() const { return features_.size(); }
  /// Whether its cells are categories or free text, as opposed to numbers, dates or times.
  bool takes_text() const;
  /// Whether its one feature is the number itself, so that a float32 cell needs no widening.
  bool is_plain() const { return is_plain_; }

  /// A cell as it is read in a file that commas separate and that has no other cell. Throws an
  /// InputError that names the column if it is not of the column's kind, or if its decimal separator is in doubt.
  Found encode(std::string_view cell, std::span<float> features) const;
  /// A number in the column's unit, NaN for a missing value, a date as days since 1970, a time of day in seconds, or a
  /// category that is a number.
  Found encode(double number, std::span<float> features) const {
    if (!is_plain_ || !(std::abs(number) <= std::numeric_limits<float>::max()))
      return encode_any_number(number, features);
    features[0] = static_cast<float>(number);
    return Found::value;
  }

 private:
  Found encode_any_number(double number, std::span<float> features) const;
  Found encode_level(std::optional<std::size_t> level, bool is_missing, std::span<float> features) const;
  Found encode_words(std::string_view text, std::span<float> features) const;
  double read_number(std::string_view cell) const;

  std::span<const Feature> features_;
  bool is_plain_ = false;
  Sentinels sentinels_;
  LevelIndex levels_;
  std::unordered_map<std::string, std::size_t> words_;
  /// Their codes, and how many of the last features list them.
  TextMap<float> terms_;
  std::size_t term_features_ = 0;
};

/// An encoder for each of the schema's columns, in order.
std::vector<CellEncoder> cell_encoders(const Schema& schema);

/// The nearest float32 that is finite. NaN stays NaN.
inline float to_float32(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value, -largest, largest));
}

}  // namespace adanet
