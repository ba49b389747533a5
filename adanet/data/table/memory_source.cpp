#include "adanet/data/table/memory_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/data/limits.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Type = Column::Type;

/// How many distinct values a column that is not spelt may have, and be spelt out.
std::size_t most_to_spell(const Column& column, Reading reading, bool is_target) {
  if (reading == Reading::text || (reading == Reading::dates && column.type == Type::number)) return column.rows();
  return reading == Reading::either && is_target && column.type == Type::number ? most_spelt_numbers : 0;
}

Column as_planned(Column column, Reading reading, bool is_target, const Sentinels& sentinels) {
  if (column.is_spelt()) return column;
  if (is_target || reading == Reading::either || !sentinels.empty()) column.widen();
  const bool may_have_sentinels = column.type == Type::number && !sentinels.empty();
  const auto is_missing = [&](double number) {
    return !std::isfinite(number) || (may_have_sentinels && sentinels.has_number(number));
  };
  std::ranges::replace_if(column.numbers, is_missing, missing_value);
  std::optional<Column> spelt = column.spelt_out(most_to_spell(column, reading, is_target));
  return spelt ? std::move(*spelt) : std::move(column);
}

}  // namespace

class MemorySource::Reader final : public Batches {
 public:
  Reader(MemorySource source, ReadingPlan plan) : source_(std::move(source)), plan_(std::move(plan)) {}

  Table next(std::size_t most_rows) override {
    const std::vector<Row> rows = next_rows(most_rows);
    Table table{.file = source_.name_,
                .lines = std::vector<std::size_t>(rows.size()),
                .has_lines = false,
                .unnamed_columns = source_.unnamed_columns_,
                .sentinels = Sentinels(plan_.format.missing),
                .date_order = plan_.format.date_order};
    std::ranges::transform(rows, table.lines.begin(), [](Row row) { return row + std::size_t{1}; });
    if (plan_.sample.share < 1) table.unsampled_rows = source_.rows_ - rows.size();
    if (!rows.empty() && rows.back() != rows.size() - 1) table.positions = rows;
    for (const Borrowed& column : source_.columns_) add(column, rows, table);
    return table;
  }

 private:
  std::vector<Row> next_rows(std::size_t most_rows) {
    const auto& sample = plan_.sample.listed;
    const auto listed = [&] { return std::ranges::upper_bound(*sample, source_.rows_) - sample->begin(); };
    std::vector<Row> rows(std::min(most_rows, (sample ? static_cast<std::size_t>(listed()) : source_.rows_) - given_));
    for (Row& row : rows) row = static_cast<Row>(sample ? (*sample)[given_++] - 1 : given_++);
    if (!sample) std::erase_if(rows, [&](Row row) { return plan_.sample.share < 1 && !plan_.sample.draws(row + 1); });
    return rows;
  }

  void add(const Borrowed& column, std::span<const Row> rows, Table& table) const {
    const auto planned = plan_.columns.find(column.name);
    const Reading reading = plan_.reading_of(column.name);
    // pandas saves an index that has no name under this one.
    const bool is_index = planned == plan_.columns.end() && column.name.starts_with("__index_level_");
    if (reading == Reading::skip || is_index) return;
    plan_.deadline.throw_if_passed();
    // A column that the plan does not name can only be a feature, and only features are read in a way that can wait.
    if (planned == plan_.columns.end() && reading == Reading::either && column.fetch && table.sentinels.empty()) {
      table.columns.emplace_back(column.subset({})).deferred = column.fetch;
    } else {
      const bool is_target = std::ranges::count(plan_.targets, column.name) > 0;
      table.columns.push_back(as_planned(column.subset(rows), reading, is_target, table.sentinels));
    }
    table.columns.back().name = column.name;
  }

  MemorySource source_;
  ReadingPlan plan_;
  std::size_t given_ = 0;
};

MemorySource::MemorySource(std::string name, std::size_t rows, std::vector<Borrowed> columns,
                           std::size_t unnamed_columns)
    : name_(std::move(name)), rows_(rows), columns_(std::move(columns)), unnamed_columns_(unnamed_columns) {
  check_shape();
}

MemorySource::MemorySource(std::string name, std::vector<Column> columns)
    : name_(std::move(name)), rows_(columns.empty() ? 0 : columns.front().rows()) {
  for (Column& column : columns) {
    if (column.rows() != rows_) {
      throw InputError(fmt::format("{}: column {} has {}, but the first has {}", name_, in_quotes(column.name),
                                   counted(column.rows(), "row"), rows_));
    }
    columns_.push_back({column.name});
    columns_.back().subset = std::bind_front(&Column::subset, std::make_shared<const Column>(std::move(column)));
  }
  check_shape();
}

void MemorySource::check_shape() const {
  if (columns_.size() > most_file_columns || rows_ > most_rows_in_table) {
    throw InputError(fmt::format("{}: there are {} rows and {} columns, and the limits are {} and {}", name_, rows_,
                                 columns_.size(), most_rows_in_table, most_file_columns));
  }
  std::set<std::string_view> names;
  for (const Borrowed& column : columns_) {
    if (!names.insert(column.name).second)
      throw InputError(name_ + ": two columns are named " + in_quotes(column.name));
  }
}

std::vector<std::string> MemorySource::column_names() const {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(), &Borrowed::name);
  return names;
}

std::unique_ptr<Batches> MemorySource::open(const ReadingPlan& plan) const {
  std::vector<std::string> names = column_names();
  plan.adopt_planned_names(names);
  const std::set<std::string_view> known(names.begin(), names.end());
  for (const auto& [name, reading] : plan.columns) {
    if (!known.contains(name))
      throw InputError(
          fmt::format("{} has no column {}; {}", name_, in_quotes(name), plan.advice_for_absent(name, names)));
  }
  MemorySource renamed = *this;
  for (std::size_t i = 0; i < names.size(); ++i) renamed.columns_[i].name = names[i];
  return std::make_unique<Reader>(std::move(renamed), plan);
}

}  // namespace adanet
