#include "adanet/data/read/parted_source.h"

#include <algorithm>

#include "adanet/data/read/join_parts.h"

namespace adanet {
namespace {

using Part = PartedSource::Part;

/// Those of the table's lines that are the part's, as it counts them.
template <class Lines>
Lines own_lines(const Lines& lines, const Part& part) {
  Lines own;
  for (auto line = std::ranges::upper_bound(lines, part.lines_before);
       line != lines.end() && *line - part.lines_before <= part.most_lines; ++line) {
    own.insert(own.end(), *line - part.lines_before);
  }
  return own;
}

ReadingPlan plan_for(const Part& part, ReadingPlan plan) {
  if (plan.skipped_lines) plan.skipped_lines = own_lines(*plan.skipped_lines, part);
  if (plan.sample.listed)
    plan.sample.listed = std::make_shared<const std::vector<std::size_t>>(own_lines(*plan.sample.listed, part));
  plan.sample.lines_before += part.lines_before;
  return plan;
}

Table with_lines_after(std::size_t lines_before, Table table) {
  for (std::size_t& line : table.lines) line += lines_before;
  for (const std::size_t line : std::exchange(table.skipped_lines, {})) table.skipped_lines.insert(line + lines_before);
  return table;
}

class PartedBatches final : public Batches {
 public:
  PartedBatches(PartedSource::Parts parts, std::vector<std::string> files, ReadingPlan plan)
      : parts_(std::move(parts)), files_(std::move(files)), plan_(std::move(plan)) {
    open_next();
  }

  Table next(std::size_t most_rows) override {
    Table table = batches_->next(most_rows);
    while (table.rows() == 0 && most_rows > 0 && open_next()) table = batches_->next(most_rows);
    table.files = files_;
    return with_lines_after(part_.lines_before, std::move(table));
  }

  Notices notices() const override {
    Notices all = earlier_notices_;
    std::ranges::move(batches_->notices(), back_inserter(all));
    return all;
  }

 private:
  bool open_next() {
    std::optional<Part> part = parts_();
    if (!part) return false;
    if (batches_) earlier_notices_ = notices();
    batches_ = part->source->open(plan_for(*part, plan_));
    part_ = std::move(*part);
    return true;
  }

  PartedSource::Parts parts_;
  std::vector<std::string> files_;
  ReadingPlan plan_;
  Part part_;
  std::unique_ptr<Batches> batches_;
  Notices earlier_notices_;
};

}  // namespace

std::unique_ptr<Batches> PartedSource::open(const ReadingPlan& plan) const {
  return std::make_unique<PartedBatches>(start_(), files_, plan);
}

std::vector<Table> PartedSource::read_parts(const ReadingPlan& plan, Notices& notices) const {
  std::vector<Table> tables;
  ReadingProgress done;
  const Parts next_part = start_();
  for (std::optional<Part> part = next_part(); part; part = next_part()) {
    const auto watch = [&, share = part->share](const ReadingProgress& more) {
      if (!plan.watch) return;
      plan.watch(
          {done.rows + more.rows, done.bytes + more.bytes, more.share > 0 ? done.share + share * more.share : 0});
    };
    ReadingPlan own = plan_for(*part, plan);
    own.watch = watch;
    ReadingProgress whole_part;
    try {
      Table& table = tables.emplace_back(with_lines_after(part->lines_before, part->source->read(own, notices)));
      whole_part = {table.rows(), pack_part(table, plan), 1};
    } catch (const NoRows&) {
      whole_part = {0, 0, 1};  // A program that writes a table in parts may leave some empty.
    }
    watch(whole_part);
    done = {done.rows + whole_part.rows, done.bytes + whole_part.bytes, done.share + part->share};
  }
  return tables;
}

Table PartedSource::read(const ReadingPlan& plan, Notices& notices) const {
  for (ReadingPlan own = plan;;) {
    Notices told;
    std::vector<Table> parts = read_parts(own, told);
    if (parts.empty()) throw NoRows(name_ + " has no rows");
    auto [table, columns_to_reread] = join_parts(std::move(parts), own);
    for (const std::string& column : columns_to_reread) own.columns[column] = Reading::text;
    if (!columns_to_reread.empty()) continue;
    table.file = name_;
    table.files = files_;
    std::ranges::move(told, back_inserter(notices));
    return std::move(table);
  }
}

}  // namespace adanet
