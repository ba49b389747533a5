#include "adanet/data/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "adanet/base/error.h"
#include "adanet/base/text.h"

namespace adanet {
namespace {

/// Collects one column's cells.
class ColumnCollector {
 public:
  ColumnCollector(std::string name, std::size_t position, Reading reading)
      : column_{.name = std::move(name)},
        position_(position),
        reading_(reading),
        as_numbers_(reading == Reading::numbers),
        may_be_numbers_(reading == Reading::either) {}

  void add(const RecordReader& records) {
    const std::string_view cell = records.cells()[position_];
    if (!as_numbers_) return add_text(cell);
    const std::optional<double> number = parse_cell(cell);
    if (!number && reading_ == Reading::numbers) {
      records.fail(fmt::format("column {} holds numbers, but this cell is {}; correct it or leave it empty",
                               in_quotes(column_.name), in_quotes(cell)));
    }
    lost_text_ = lost_text_ || !number;
    column_.numbers.push_back(number.value_or(0));
  }

  bool lost_text() const { return lost_text_; }
  Column release() { return std::move(column_); }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  void add_text(std::string_view cell) {
    auto found = codes_.find(cell);
    if (found == codes_.end()) {
      found = codes_.emplace(cell, static_cast<std::uint32_t>(codes_.size())).first;
      column_.spellings.emplace_back(cell);
      may_be_numbers_ = may_be_numbers_ && parse_cell(cell).has_value();
    }
    column_.codes.push_back(found->second);
    constexpr std::size_t most_spelt_numbers = 256;
    if (may_be_numbers_ && codes_.size() > most_spelt_numbers) switch_to_numbers();
  }

  void switch_to_numbers() {
    Column numeric{.name = column_.name};
    for (std::size_t row = 0; row < column_.codes.size(); ++row) {
      numeric.numbers.push_back(parse_cell(column_.text(row)).value_or(0));
    }
    column_ = std::move(numeric);
    as_numbers_ = true;
  }

  Column column_;
  std::size_t position_;
  Reading reading_;
  bool as_numbers_;
  bool may_be_numbers_;
  bool lost_text_ = false;
  std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> codes_;
};

}  // namespace

TableReader::TableReader(const std::filesystem::path& path, const ReadingPlan& plan) : records_(path) {
  if (!records_.next()) throw InputError(records_.file() + " is empty");
  std::set<std::string> seen;
  for (const std::string_view cell : records_.cells()) {
    const std::string name = cell.empty() ? fmt::format("column_{}", names_.size() + 1) : std::string(cell);
    const auto planned = plan.columns.find(name);
    readings_.push_back(planned == plan.columns.end() ? plan.others : planned->second);
    names_.push_back(name);
    if (!seen.insert(name).second && readings_.back() != Reading::skip) {
      records_.fail(
          fmt::format("two columns are named {}; the first row must give each a name of its own", in_quotes(name)));
    }
  }
  for (const auto& [name, reading] : plan.columns) {
    if (seen.contains(name)) continue;
    throw InputError(fmt::format("{} has no column {}; {}", records_.file(), in_quotes(name), suggest(name, names_)));
  }
}

Table TableReader::read(std::size_t most_rows) {
  std::vector<ColumnCollector> collectors;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (readings_[i] != Reading::skip) collectors.emplace_back(names_[i], i, readings_[i]);
  }
  Table table{.file = records_.file()};
  while (table.rows() < most_rows && records_.next()) {
    if (records_.cells().size() != names_.size()) {
      records_.fail(
          fmt::format("this row has {}, but the header has {}; put quotes round cells that hold the separator",
                      counted(records_.cells().size(), "cell"), names_.size()));
    }
    for (ColumnCollector& collector : collectors) collector.add(records_);
    table.lines.push_back(records_.line());
  }
  for (ColumnCollector& collector : collectors) {
    table.columns.push_back(collector.release());
    if (collector.lost_text()) to_reread_.push_back(table.columns.back().name);
  }
  return table;
}

Table read_table(const std::filesystem::path& path, ReadingPlan plan) {
  TableReader reader(path, plan);
  Table table = reader.read();
  if (table.rows() == 0) throw InputError(table.file + " has a header but no rows");
  if (reader.columns_to_reread().empty()) return table;
  if (!std::filesystem::is_regular_file(path)) {
    throw InputError(fmt::format("{}: column {} mixes numbers and text, which takes a second pass; read it from a file",
                                 table.file, in_quotes(reader.columns_to_reread().front())));
  }
  table = {};
  for (const std::string& name : reader.columns_to_reread()) plan.columns[name] = Reading::text;
  return read_table(path, std::move(plan));
}

}  // namespace adanet
