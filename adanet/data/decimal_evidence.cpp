#include "adanet/data/decimal_evidence.h"

#include <cmath>

#include "adanet/data/amounts.h"

namespace adanet {
namespace {

bool is_in_hundreds(double number) { return std::abs(number) >= 100 && std::abs(number) < 1000; }

}  // namespace

void DecimalEvidence::observe(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(".,");
  if (const std::optional<double> plain = parse_cell(cell)) {
    amounts += std::isnan(*plain) ? 0 : 1;
    const bool may_be_thousands = cell.size() - mark == 4 && std::abs(*plain) >= 1 && std::abs(*plain) < 1000;
    if (mark == std::string_view::npos) hundreds = hundreds || is_in_hundreds(*plain);
    if (mark == std::string_view::npos || std::isnan(*plain)) return;
    doubtful_points = doubtful_points || may_be_thousands;
    points += may_be_thousands ? 0 : 1;
    return;
  }
  const std::optional<Amount> with_point = parse_amount(cell, Decimal::point);
  const std::optional<Amount> with_comma =
      mark == std::string_view::npos ? with_point : parse_amount(cell, Decimal::comma);
  if (!with_point && !with_comma) {
    ++words;
    return;
  }
  ++amounts;
  with_units += looks_like_number(cell) ? 0 : 1;
  if (!with_point || !with_comma) {
    ++(with_point ? points : commas);
  } else if (with_point != with_comma) {
    (cell.find(',') == std::string_view::npos ? doubtful_points : doubtful_commas) = true;
  } else {
    hundreds = hundreds || is_in_hundreds(with_point->number);
  }
}

Decimal DecimalEvidence::verdict() const {
  if (points + commas == 0) return Decimal::infer;
  return commas > points ? Decimal::comma : Decimal::point;
}

Decimal common_decimal(std::span<const DecimalEvidence> columns) {
  DecimalEvidence all;
  for (const DecimalEvidence& column : columns) {
    if (column.words + column.with_units >= column.points + column.commas) continue;  // 2.0 TDI is only a name
    ++(column.verdict() == Decimal::comma ? all.commas : all.points);
  }
  return all.points > 0 && all.commas > 0 ? Decimal::infer : all.verdict();
}

}  // namespace adanet
