#include "adanet/data/table/table_source.h"

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

class TableBatches final : public Batches {
 public:
  TableBatches(Table table, Notices notices) : table_(std::move(table)), notices_(std::move(notices)) {}

  Table next(std::size_t most_rows) override {
    const std::vector<Row> rows = row_range(given_, given_ + std::min(most_rows, table_.rows() - given_));
    given_ += rows.size();
    return table_.subset(rows);
  }

  Notices notices() const override { return notices_; }

 private:
  Table table_;
  Notices notices_;
  std::size_t given_ = 0;
};

}  // namespace

bool ReadingPlan::may_defer(const std::string& name) const {
  const auto planned = columns.find(name);
  return planned == columns.end() || (planned->second == Reading::numbers && name != weight_column &&
                                      !held_columns.contains(name) && std::ranges::count(targets, name) == 0);
}

bool ReadingPlan::may_be_timestamps(const std::string& name) const {
  const Reading reading = reading_of(name);
  return (reading == Reading::either || reading == Reading::dates) && std::ranges::count(targets, name) == 0;
}

Reading ReadingPlan::reading_of(const std::string& name) const {
  const auto planned = columns.find(name);
  return planned == columns.end() ? others : planned->second;
}

void ReadingPlan::adopt_planned_names(std::vector<std::string>& names) const {
  const std::set<std::string> written(names.begin(), names.end());
  std::multimap<std::string, std::size_t> unclaimed;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!columns.contains(names[i])) unclaimed.emplace(loose_key(names[i]), i);
  }
  for (const auto& [name, reading] : columns) {
    if (written.contains(name) || unclaimed.count(loose_key(name)) != 1) continue;
    names[unclaimed.extract(loose_key(name)).mapped()] = name;
  }
}

std::string ReadingPlan::advice_for_absent(const std::string& name, std::vector<std::string> names) const {
  // A column that is wanted under its own name is no misspelling of another.
  std::erase_if(names, [&](const std::string& other) { return columns.contains(other); });
  return names.empty() ? "add it" : suggest(name, names, "its other columns are");
}

Batches::Taken Batches::take(std::size_t most_rows) {
  Table table = next(most_rows);
  const bool is_last = table.rows() == 0;
  return {is_last, [table = std::move(table)]() mutable { return std::move(table); }};
}

Table TableSource::read(const ReadingPlan& plan, Notices& notices) const {
  const std::unique_ptr<Batches> batches = open(plan);
  Table table = batches->next(Batches::all_rows);
  if (table.rows() == 0) throw NoRows(name() + " has no rows");
  std::ranges::move(batches->notices(), back_inserter(notices));
  return table;
}

std::unique_ptr<Batches> batches_of(Table table, Notices notices) {
  return std::make_unique<TableBatches>(std::move(table), std::move(notices));
}

}  // namespace adanet
