#include "adanet/data/read/column_collector.h"

#include <fmt/format.h>

#include <cmath>

#include "adanet/data/cells/codes.h"

namespace adanet {

ColumnCollector::ColumnCollector(Column empty, Reading reading, const Sentinels& sentinels)
    : column_(std::move(empty)),
      may_be_numbers_(reading == Reading::either),
      reader_(column_.writing.decimal, sentinels, column_.writing.precedent, column_.writing.notation),
      sentinels_(sentinels) {
  if (reading == Reading::numbers) column_.type = Column::Type::number;
}

bool ColumnCollector::add(std::string_view cell) {
  if (column_.is_spelt()) {
    add_text(cell);
    return true;
  }
  const std::optional<double> number = reader_.read(cell);
  column_.numbers.push_back(number.value_or(0));
  return number && (!may_be_numbers_ || loses_nothing_as_number(cell));
}

bool ColumnCollector::loses_nothing_as_number(std::string_view cell) const {
  return !is_code(cell) && !reader_.has_mixed_units();
}

void ColumnCollector::add(double number) {
  if (!std::isfinite(number) || sentinels_.has_number(number)) number = missing_value;
  if (!column_.is_spelt()) return column_.numbers.push_back(number);
  add_text(std::isnan(number) ? "" : fmt::to_string(number));
}

void ColumnCollector::add_text(std::string_view cell) {
  auto found = codes_.find(cell);
  if (found == codes_.end()) {
    found = codes_.emplace(cell, static_cast<std::uint32_t>(codes_.size())).first;
    column_.spellings.emplace_back(cell);
    may_be_numbers_ = may_be_numbers_ && reader_.read(cell) && loses_nothing_as_number(cell);
  }
  column_.codes.push_back(found->second);
  if (may_be_numbers_ && codes_.size() > most_spelt_numbers) switch_to_numbers();
}

void ColumnCollector::switch_to_numbers() {
  Column numeric = Column::of_numbers(column_.name, {});
  for (std::size_t row = 0; row < column_.codes.size(); ++row) {
    numeric.numbers.push_back(reader_.read(column_.text(row)).value_or(0));
  }
  column_ = std::move(numeric);
  codes_ = {};
}

Column ColumnCollector::release() {
  codes_ = {};
  column_.merge_equivalent_spellings();
  column_.writing.decimal = reader_.decimal();
  column_.writing.has_thousands_commas = reader_.has_thousands_commas();
  column_.writing.first_sign = reader_.unit();
  return std::move(column_);
}

}  // namespace adanet
