#include "adanet/data/csv/decimal_evidence.h"

#include <cmath>

#include "adanet/data/cells/amounts.h"

namespace adanet {
namespace {

bool is_in_hundreds(double number) { return std::abs(number) >= 100 && std::abs(number) < 1000; }

void observe_plain(std::string_view cell, double number, DecimalEvidence& evidence) {
  if (std::isnan(number)) return;
  ++evidence.amounts;
  const std::size_t point = cell.find('.');
  if (point == std::string_view::npos) {
    evidence.hundreds = evidence.hundreds || is_in_hundreds(number);
  } else if (cell.size() - point == 4 && std::abs(number) >= 1 && std::abs(number) < 1000) {
    evidence.doubtful_points = true;
  } else {
    ++evidence.points;
  }
}

}  // namespace

void DecimalEvidence::observe(std::string_view cell) {
  if (const std::optional<double> plain = parse_cell(cell)) return observe_plain(cell, *plain, *this);
  const std::optional<Amount> with_point = parse_amount(cell, Decimal::point);
  const std::optional<Amount> with_comma =
      cell.find_first_of(".,") == std::string_view::npos ? with_point : parse_amount(cell, Decimal::comma);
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
