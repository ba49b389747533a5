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
  return reading == Reading::either && is_target ? most_spelt_numbers : 0;
}

Column as_planned(Column column, Reading reading, bool is_target, const Sentinels& sentinels) {
  if (column.is_spelt()) return column;
  const auto is_missing = [&](double number) {
    return !std::isfinite(number) || (column.type == Type::number && sentinels.has_number(number));
  };
  std::ranges::replace_if(column.numbers, is_missing, missing_value);
  std::optional<Column> spelt = column.spelt_out(most_to_spell(column, reading, is_target));
  return spelt ? std::move(*spelt) : std::move(column);
}

}  // namespace

class MemorySource::Reader final : public Batches {
 public:
  Reader(const MemorySource& source, ReadingPlan plan) : source_(source), plan_(std::move(plan)) {}

  Table next(std::size_t most_rows) override {
    std::vector<Row> rows(std::min(most_rows, source_.rows_ - given_));
    std::iota(rows.begin(), rows.end(), static_cast<Row>(given_));
    given_ += rows.size();
    Table table{.file = source_.name_,
                .unnamed_columns = source_.unnamed_columns_,
                .sentinels = Sentinels(plan_.format.missing),
                .date_order = plan_.format.date_order};
    for (const Row row : rows) table.lines.push_back(row + 1);
    for (const auto& [name, subset] : source_.columns_) {
      const auto planned = plan_.columns.find(name);
      const Reading reading = planned == plan_.columns.end() ? plan_.others : planned->second;
      if (reading == Reading::skip) continue;
      plan_.deadline.throw_if_passed();
      const bool is_target = std::ranges::count(plan_.targets, name) > 0;
      table.columns.push_back(as_planned(subset(rows), reading, is_target, table.sentinels));
      table.columns.back().name = name;
    }
    return table;
  }

 private:
  const MemorySource& source_;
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

std::unique_ptr<Batches> MemorySource::open(const ReadingPlan& plan) const {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(), &Borrowed::name);
  const std::set<std::string_view> known(names.begin(), names.end());
  for (const auto& [name, reading] : plan.columns) {
    if (!known.contains(name))
      throw InputError(fmt::format("{} has no column {}; {}", name_, in_quotes(name), suggest(name, names)));
  }
  return std::make_unique<Reader>(*this, plan);
}

}  // namespace adanet
