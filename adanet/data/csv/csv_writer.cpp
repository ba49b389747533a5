#include "adanet/data/csv/csv_writer.h"

#include <fmt/format.h>

#include <iterator>

namespace adanet {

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

void CsvWriter::number(float cell) { fmt::format_to(std::back_inserter(row_), "{},", cell); }
void CsvWriter::number(double cell) { fmt::format_to(std::back_inserter(row_), "{},", cell); }

void CsvWriter::end_row() {
  if (!row_.empty()) row_.pop_back();
  row_ += '\n';
  stream_ << row_;
  row_.clear();
}

}  // namespace adanet
