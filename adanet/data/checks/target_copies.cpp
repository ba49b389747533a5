#include "adanet/data/checks/target_copies.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "adanet/data/checks/rounded_relation.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

/// Fewer rows may agree by chance.
constexpr std::size_t least_agreeing_rows = 30;

/// One feature beside one target.
class Pairing {
 public:
  Pairing(const Schema& schema, const Dataset& data, std::size_t feature, std::size_t target)
      : feature_(schema.features[feature]),
        target_(schema.targets[target]),
        data_(data),
        feature_column_(feature),
        target_column_(target) {}

  bool may_be_copy() const {
    if (feature_.part != Part::whole && feature_.part != Part::clock) return false;
    if (!target_.classes.empty()) return rows_by_class(Missing::skipped) || flags_its_class();
    return feature_.type == ColumnType::numeric && moves_in_step();
  }

  bool is_copy() const {
    if (!may_be_copy()) return false;
    if (target_.classes.empty()) return converts_number();
    return recodes_classes(Missing::skipped) || recodes_classes(Missing::coded) ||
           (are_enough(data_.rows()) && flags_its_class());
  }

 private:
  /// A flag that is either 1 or blank has the blank for one of its codes.
  enum class Missing : std::uint8_t { skipped, coded };

  float value(std::size_t row) const { return data_.features(row, feature_column_); }
  float label(std::size_t row) const { return data_.labels(row, target_column_); }
  bool is_missing(std::size_t row) const {
    return feature_.type == ColumnType::categorical ? value(row) == 0 : std::isnan(value(row));
  }
  bool are_enough(std::size_t rows) const { return rows >= least_agreeing_rows && 10 * rows >= data_.rows(); }

  /// Nothing unless values and classes match one to one.
  std::optional<std::vector<std::size_t>> rows_by_class(Missing missing) const {
    std::vector<std::size_t> rows(target_.classes.size());
    std::vector<float> codes(rows.size());
    for (std::size_t row = 0; row < data_.rows(); ++row) {
      if (is_missing(row) && missing == Missing::skipped) continue;
      const float code = is_missing(row) ? std::numeric_limits<float>::infinity() : value(row);
      const auto own = static_cast<std::size_t>(label(row));
      for (std::size_t other = 0; rows[own] == 0 && other < rows.size(); ++other) {
        if (rows[other] > 0 && codes[other] == code) return std::nullopt;
      }
      if (rows[own]++ == 0) codes[own] = code;
      if (codes[own] != code) return std::nullopt;
    }
    return rows;
  }

  bool recodes_classes(Missing missing) const {
    const std::optional<std::vector<std::size_t>> rows = rows_by_class(missing);
    if (!rows) return false;
    std::size_t agreeing = 0;
    for (const std::size_t count : *rows) agreeing += count > 1 ? count : 0;
    return are_enough(agreeing) && agreeing >= std::ranges::max(*rows) + 3;
  }

  /// As a dummy such as `kind_cat` does. Without the name it may be a trait, as feathers are of birds.
  bool flags_its_class() const {
    const std::string name = fmt::format(" {}", loose_key(feature_.name));
    const auto is_named = [&](const std::string& each) { return name.ends_with(fmt::format(" {}", loose_key(each))); };
    const auto named = std::ranges::find_if(target_.classes, is_named);
    if (named == target_.classes.end()) return false;
    std::array<std::optional<float>, 2> flags;
    for (std::size_t row = 0; row < data_.rows(); ++row) {
      std::optional<float>& flag = flags.at(label(row) == static_cast<float>(named - target_.classes.begin()) ? 1 : 0);
      if (flag.value_or(value(row)) != value(row)) return false;
      flag = value(row);
    }
    return flags[0] != flags[1];
  }

  /// Whether from row to row the two always go the same way, or always opposite ways.
  bool moves_in_step() const {
    double direction = 0;
    std::optional<std::size_t> last;
    for (std::size_t row = 0; row < data_.rows(); ++row) {
      if (is_missing(row)) continue;
      const double move = last ? double{value(row) - value(*last)} * (label(row) - label(*last)) : 0;
      if (move * direction < 0) return false;
      if (move != 0) direction = move < 0 ? -1 : 1;
      last = row;
    }
    return true;
  }

  bool converts_number() const {
    constexpr std::size_t most_fitted_rows = 2000;
    const std::size_t stride = data_.rows() / most_fitted_rows + 1;
    StoredNumbers values{.offset = feature_.offset / feature_.magnitude};
    StoredNumbers labels{.offset = target_.offset / target_.magnitude};
    std::size_t filled = 0;
    for (std::size_t row = 0; row < data_.rows(); ++row) {
      if (is_missing(row) || filled++ % stride != 0) continue;
      values.stored.push_back(value(row));
      labels.stored.push_back(label(row));
    }
    return are_enough(filled) && differ_only_by_rounding(values, labels);
  }

  const Feature& feature_;
  const Target& target_;
  const Dataset& data_;
  std::size_t feature_column_;
  std::size_t target_column_;
};

}  // namespace

bool may_copy_target(const Schema& schema, const Dataset& data, std::size_t feature, std::size_t target) {
  return Pairing(schema, data, feature, target).may_be_copy();
}

bool copies_target(const Schema& schema, const Dataset& data, std::size_t feature, std::size_t target) {
  return Pairing(schema, data, feature, target).is_copy();
}

}  // namespace adanet
