#include "adanet/loop/csv_sink.h"

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/data/csv/csv_writer.h"
#include "adanet/data/read/file_source.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

constexpr const char* round_column = "round_number";

}  // namespace

CsvSink::CsvSink(std::filesystem::path path) : path_(std::move(path)), columns_{round_column} {
  try {
    if (std::filesystem::exists(path_)) read();
  } catch (const InputError&) {
    // A log that cannot be read is not worth stopping a run for.
    columns_ = {round_column};
    rows_.clear();
  }
}

void CsvSink::read() {
  Notices ignored;
  const Table table = FileSource(path_).read({.others = Reading::text}, ignored);
  for (const Column& column : table.columns) {
    if (column.name != round_column) columns_.push_back(column.name);
  }
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double round = parse_number(table.column(round_column).text(row)).value_or(-1);
    if (!(round >= 0 && round < 1e18)) throw InputError("a row has no round");
    for (const Column& column : table.columns) rows_[static_cast<std::int64_t>(round)][column.name] = column.text(row);
  }
}

void CsvSink::release(std::int64_t round, const RoundMetrics& metrics) {
  rows_.erase(rows_.lower_bound(round), rows_.end());
  Cells& cells = rows_[round] = {{round_column, std::to_string(round)}};
  // A new column goes after the one that the round released before it.
  auto position = columns_.begin();
  for (const auto& [name, value] : metrics) {
    cells[name] = value.to_string();
    if (name == round_column) continue;
    const auto known = std::ranges::find(columns_, name);
    position = known == columns_.end() ? columns_.insert(position + 1, name) : known;
  }
  write();
}

void CsvSink::write() const {
  AtomicFile file(path_);
  CsvWriter csv(file.stream());
  for (const std::string& name : columns_) csv.text(name);
  csv.end_row();
  for (const auto& [round, cells] : rows_) {
    for (const std::string& name : columns_) csv.text(cells.contains(name) ? cells.at(name) : "");
    csv.end_row();
  }
  file.commit();
}

}  // namespace adanet
