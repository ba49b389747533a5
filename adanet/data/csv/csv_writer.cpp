#include "adanet/data/csv/csv_writer.h"

#include <fmt/compile.h>

#include <array>
#include <sstream>

namespace adanet {
namespace {

void append_number(auto number, std::string& row) {
  std::array<char, 32> cell;  // written before it is read
  row.append(cell.data(), fmt::format_to(cell.data(), FMT_COMPILE("{},"), number));
}

}  // namespace

void CsvWriter::text(std::string_view cell) {
  if (cell.find_first_of(",\"\r\n") == std::string_view::npos) {
    row_ += cell;
  } else {
    row_ += '"';
    for (const char letter : cell) row_.append(letter == '"' ? 2 : 1, letter);
    row_ += '"';
  }
  row_ += ',';
}

void CsvWriter::number(float cell) { append_number(cell, row_); }
void CsvWriter::number(double cell) { append_number(cell, row_); }

void CsvWriter::end_row() {
  if (!row_.empty()) row_.pop_back();
  row_ += '\n';
  stream_ << row_;
  row_.clear();
}

std::function<void()> CsvWriter::prepare(Rows rows) {
  std::ostringstream text;
  CsvWriter apart(text);
  rows(apart);
  return [this, written = std::move(text).str()] { stream_ << written; };
}

}  // namespace adanet
