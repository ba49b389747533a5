#include "adanet/data/read/column_collector.h"

#include <fmt/format.h>

#include <algorithm>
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

std::optional<double> ColumnCollector::keepable_number(std::string_view cell) {
  const std::optional<double> number = reader_.read(cell);
  return may_be_numbers_ && (is_code(cell) || reader_.has_mixed_units()) ? std::nullopt : number;
}

bool ColumnCollector::add(std::string_view cell) {
  if (column_.is_spelt()) {
    add_text(cell);
    return true;
  }
  const std::optional<double> number = keepable_number(cell);
  column_.numbers.push_back(number.value_or(0));
  return number.has_value();
}

void ColumnCollector::add(double number) {
  if (!std::isfinite(number) || sentinels_.has_number(number)) number = missing_value;
  if (!column_.is_spelt()) return column_.numbers.push_back(number);
  add_text(std::isnan(number) ? "" : fmt::to_string(number));
}

std::optional<std::size_t> ColumnCollector::add(PieceCells& cells) {
  const std::vector<std::string>& listed = cells.listed().all();
  if (column_.is_spelt()) {
    std::vector<std::uint32_t> codes;
    while (codes.size() < listed.size() && !has_too_many_for_classes()) codes.push_back(code_of(listed[codes.size()]));
    if (!has_too_many_for_classes()) {
      for (const std::uint32_t position : cells.positions()) column_.codes.push_back(codes[position]);
      return std::nullopt;
    }
    switch_to_numbers();
  }
  std::optional<std::size_t> fault;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const std::optional<double> number = keepable_number(listed[i]);
    if (!number && !fault) fault = i;
    cells.settle(i, number.value_or(0));
  }
  if (cells.has_nonzero_number()) reader_.note_bare_number();
  pack();
  packed_.append(fault ? cells.block() : std::move(cells.block()));  // A fault's row is yet to be looked up.
  return fault;
}

std::optional<Decimal> ColumnCollector::plain_decimal() const {
  return column_.is_spelt() || !reader_.reads_plain_cells_plainly() ? std::nullopt : std::optional(reader_.decimal());
}

void ColumnCollector::pack() { packed_.append(std::exchange(column_.numbers, {})); }

std::size_t ColumnCollector::bytes() const {
  return packed_.bytes() + std::span(column_.numbers).size_bytes() + std::span(column_.codes).size_bytes() +
         bytes_of_spellings(spellings_.size(), spellings_.letters());
}

std::uint32_t ColumnCollector::code_of(std::string_view cell) {
  const std::size_t known = spellings_.size();
  const std::uint32_t code = spellings_.add(cell);
  if (code == known && may_be_numbers_) may_be_numbers_ = keepable_number(cell).has_value();
  return code;
}

void ColumnCollector::add_text(std::string_view cell) {
  column_.codes.push_back(code_of(cell));
  if (has_too_many_for_classes()) switch_to_numbers();
}

void ColumnCollector::switch_to_numbers() {
  std::vector<double> by_code;
  for (const std::string& cell : spellings_.release()) by_code.push_back(reader_.read(cell).value_or(0));
  column_ = Column::of_numbers(column_.name, column_.by_row(by_code));
}

Column ColumnCollector::release(bool may_defer) {
  if (packed_.rows() > 0) {
    pack();
    if (may_defer) {
      column_.defer_to(std::move(packed_));
    } else {
      column_.numbers = std::exchange(packed_, {}).unpack();
    }
  }
  column_.spellings = spellings_.release();
  column_.merge_equivalent_spellings();
  column_.writing.decimal = reader_.decimal();
  column_.writing.has_thousands_commas = reader_.has_thousands_commas();
  column_.writing.first_sign = reader_.unit();
  return std::move(column_);
}

}  // namespace adanet
