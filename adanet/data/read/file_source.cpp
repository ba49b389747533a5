#include "adanet/data/read/file_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/data/csv/record_reader.h"
#include "adanet/data/files/table_files.h"
#include "adanet/data/read/arrow_file.h"
#include "adanet/data/read/parted_source.h"
#include "adanet/data/read/table_reader.h"
#include "adanet/data/read/total_rows.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

std::set<std::string> columns_with_text_in(const Table& table, const std::set<std::size_t>& lines) {
  std::set<std::string> names;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!lines.contains(table.lines[row])) continue;
    for (const Column& column : table.columns) {
      if (column.is_spelt() && is_word(column.text(row))) names.insert(column.name);
    }
  }
  return names;
}

/// Any planned columns that the source lacks move to `lacking`.
Table read_typed(const MemorySource& source, ReadingPlan plan, ReadingPlan& lacking, Notices& notices) {
  std::vector<std::string> names = source.column_names();
  plan.adopt_planned_names(names);
  std::map<std::string, Reading> absent = std::exchange(plan.columns, {});
  for (const std::string& name : names) plan.columns.insert(absent.extract(name));
  lacking.columns.merge(absent);
  return source.read(plan, notices);
}

/// A file that is read whole, as often as it takes, even if it is a pipe.
class WholeFile {
 public:
  WholeFile(std::filesystem::path path, PipeCopy& copy) : path_(std::move(path)), copy_(copy) {}

  // What is no row may have swayed how a column was read, so the file is then read again without it.
  Table read(ReadingPlan plan, ReadingPlan* lacking, Notices& notices) {
    std::set<std::string> with_lost_text;
    for (;;) {
      ByteSource bytes(path_, plan.deadline, &copy_);
      if (const auto format = arrow_format_of(bytes)) {
        return lacking == nullptr ? arrow_source(std::move(bytes), *format)->read(plan, notices)
                                  : read_typed(read_arrow_file(std::move(bytes), *format), plan, *lacking, notices);
      }
      TableReader reader(std::move(bytes), plan, lacking);
      Table table = reader.read(Batches::all_rows);
      if (table.rows() == 0) throw NoRows(table.file + " has a header but no rows");
      if (!plan.skipped_lines && reader.records() != nullptr) {
        const SkippedLines skipped = with_totals(*reader.records(), table, plan);
        plan.skipped_lines = skipped.lines();
        std::ranges::copy(skipped.notices(table.file), back_inserter(notices));
        with_lost_text = columns_with_text_in(table, *plan.skipped_lines);
        if (skipped.has_any_within_table())
          with_lost_text.insert(reader.columns_to_reread().begin(), reader.columns_to_reread().end());
        const auto& labels = reader.records()->oddities().total_labels;
        if (skipped.has_any_within_table() || std::ranges::any_of(labels, &TotalLabel::is_among_values)) continue;
      }
      if (reader.columns_to_reread().empty()) {
        note_what_was_left_out(table, reader, plan, with_lost_text);
        std::ranges::copy(reader.notices(), back_inserter(notices));
        return table;
      }
      for (const std::string& name : reader.columns_to_reread()) plan.columns[name] = Reading::text;
    }
  }

 private:
  static void note_what_was_left_out(Table& table, const TableReader& reader, const ReadingPlan& plan,
                                     const std::set<std::string>& with_lost_text) {
    if (reader.records() != nullptr) table.unsampled_rows = reader.records()->oddities().unsampled_rows;
    table.skipped_lines = plan.skipped_lines.value_or(std::set<std::size_t>());
    for (Column& column : table.columns) column.writing.has_lost_text = with_lost_text.contains(column.name);
  }

  static SkippedLines with_totals(const RecordReader& records, const Table& table, const ReadingPlan& plan) {
    SkippedLines skipped = records.skipped();
    const Oddities& oddities = records.oddities();
    for (const std::size_t line : !plan.sample.is_everything()
                                      ? find_total_rows_in_sample(table, oddities.total_labels)
                                      : find_total_rows(table, oddities.total_labels, plan.deadline)) {
      skipped.add(SkippedLines::Reason::totals, line, oddities.lines_of_row(line));
    }
    return skipped;
  }

  std::filesystem::path path_;
  PipeCopy& copy_;
};

/// The count of rows shows whether what seem to be no rows in a file of labels are rows after all.
Table read_labels(const std::filesystem::path& path, ReadingPlan plan, std::size_t rows, Notices& notices) {
  PipeCopy copy;
  WholeFile file(path, copy);
  Notices told;
  Table labels = file.read(plan, nullptr, told);
  if (labels.rows() < rows && !labels.skipped_lines.empty()) {
    plan.skipped_lines.emplace();
    return file.read(plan, nullptr, notices);
  }
  std::ranges::move(told, back_inserter(notices));
  return labels;
}

class FileBatches final : public Batches {
 public:
  FileBatches(ByteSource bytes, const ReadingPlan& plan) : reader_(std::move(bytes), plan, nullptr) {}

  Table next(std::size_t most_rows) override { return reader_.read(most_rows); }
  Taken take(std::size_t most_rows) override { return reader_.take(most_rows); }

  Notices notices() const override {
    const RecordReader* records = reader_.records();
    Notices all = records == nullptr ? Notices() : records->skipped().notices(records->file());
    std::ranges::move(reader_.notices(), back_inserter(all));
    return all;
  }

 private:
  TableReader reader_;
};

PartedSource several_files(const std::string& name, const std::vector<std::string>& files) {
  std::vector<PartedSource::Part> parts;
  std::set<std::filesystem::path> known;
  double bytes = 0;
  for (const std::string& file : files) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file, absent)) {
      open_input(file);
      throw InputError(fmt::format("{} is no regular file, so it cannot be one of several", file));
    }
    if (!known.insert(std::filesystem::canonical(file)).second)
      throw InputError(fmt::format("{} is among the table's files twice", file));
    const auto size = static_cast<double>(std::filesystem::file_size(file));
    parts.push_back({std::make_shared<FileSource>(file), parts.size() * lines_in_a_file, lines_in_a_file - 1, size});
    bytes += size;
  }
  for (PartedSource::Part& part : parts) part.share /= std::max(bytes, 1.0);
  const auto start = [parts = std::move(parts)]() -> PartedSource::Parts {
    return [parts, next = std::size_t{0}]() mutable {
      return next < parts.size() ? std::optional(parts[next++]) : std::nullopt;
    };
  };
  return {name, files, start};
}

}  // namespace

FileSource::FileSource(const std::filesystem::path& table, std::optional<std::filesystem::path> labels)
    : name_(title_of(table)), files_(files_of(table)), labels_(std::move(labels)), copy_(std::make_shared<PipeCopy>()) {
  if (labels_ && files_.size() > 1)
    throw InputError(name_ + " is several files, so each must hold its own targets, with no file of labels");
}

std::unique_ptr<Batches> FileSource::open(const ReadingPlan& plan) const {
  if (files_.size() > 1) return several_files(name_, files_).open(plan);
  if (!labels_) {
    ByteSource bytes(files_.front(), plan.deadline, copy_->is_started() ? copy_.get() : nullptr);
    if (const auto format = arrow_format_of(bytes)) return arrow_source(std::move(bytes), *format)->open(plan);
    return std::make_unique<FileBatches>(std::move(bytes), plan);
  }
  // Only their counts of rows show that the two files match.
  Notices notices;
  Table table = read(plan, notices);
  return batches_of(std::move(table), std::move(notices));
}

Table FileSource::read(const ReadingPlan& plan, Notices& notices) const {
  if (files_.size() > 1) return several_files(name_, files_).read(plan, notices);
  if (labels_) return read_with_labels(*labels_, plan, notices);
  return WholeFile(files_.front(), *copy_).read(plan, nullptr, notices);
}

Table FileSource::read_with_labels(const std::filesystem::path& labels_path, ReadingPlan plan, Notices& notices) const {
  ReadingPlan labels_plan{.format = plan.format,
                          .targets = plan.targets,
                          .notations = plan.notations,
                          .weight_column = plan.weight_column,
                          .namings = {{}},
                          .deadline = plan.deadline};
  for (const std::string& name : plan.targets) {
    if (labels_plan.columns.insert(plan.columns.extract(name)).inserted) labels_plan.namings[0].push_back(name);
  }
  Table table = WholeFile(files_.front(), *copy_).read(std::move(plan), &labels_plan, notices);
  Table labels = read_labels(labels_path, labels_plan, table.rows(), notices);
  if (labels.rows() != table.rows()) {
    throw InputError(fmt::format("{} has {}, but {} has {}; each row needs its labels", labels.file,
                                 counted(labels.rows(), "row"), table.file, table.rows()));
  }
  std::erase_if(table.columns, [&](const Column& column) { return labels_plan.columns.contains(column.name); });
  for (Column& column : labels.columns) {
    column.own_file = labels.file;
    column.own_lines = labels.lines;
    table.columns.push_back(std::move(column));
  }
  return table;
}

}  // namespace adanet
