#include "adanet/serving/cell_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/base/text.h"

namespace adanet {

CellEncoder::CellEncoder(const Schema& schema, std::size_t first_feature)
    : feature_(schema.features[first_feature]), levels_(feature_.levels) {}

void CellEncoder::encode(std::string_view cell, std::span<float> features) const {
  cell = trim(cell);
  if (feature_.type == ColumnType::categorical) {
    const auto level = levels_.find(std::string(cell));
    features[0] = level ? static_cast<float>(*level + 1) : 0;
  } else if (const auto number = parse_cell(cell)) {
    encode(*number, features);
  } else {
    throw InputError(
        fmt::format("column {} holds numbers, but this cell is {}", in_quotes(feature_.name), in_quotes(cell)));
  }
}

void CellEncoder::encode(double number, std::span<float> features) const {
  if (feature_.type == ColumnType::categorical)
    return encode(std::isnan(number) ? "" : fmt::to_string(number), features);
  constexpr double largest = std::numeric_limits<float>::max();
  features[0] =
      std::isfinite(number) ? static_cast<float>(std::clamp(number - feature_.offset, -largest, largest)) : NAN;
}

}  // namespace adanet
