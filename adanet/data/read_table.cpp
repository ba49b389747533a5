#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/base/text.h"
#include "adanet/data/byte_source.h"
#include "adanet/data/table_reader.h"

namespace adanet {
namespace {

Table read_whole(const std::filesystem::path& path, ReadingPlan plan, ReadingPlan* lacking, Notices& notices) {
  for (;;) {
    TableReader reader(ByteSource(path), plan, lacking);
    Table table = reader.read();
    if (table.rows() == 0) throw InputError(table.file + " has a header but no rows");
    if (reader.columns_to_reread().empty()) {
      std::ranges::copy(reader.notices(), back_inserter(notices));
      return table;
    }
    if (path == "-" || !std::filesystem::is_regular_file(path)) {
      throw InputError(
          fmt::format("{}: column {} mixes numbers and text, which takes a second pass; read it from a "
                      "file, or give its type in data.types",
                      table.file, in_quotes(*reader.columns_to_reread().begin())));
    }
    for (const std::string& name : reader.columns_to_reread()) plan.columns[name] = Reading::text;
  }
}

}  // namespace

Table read_table(const std::filesystem::path& path, const ReadingPlan& plan) {
  Notices ignored;
  return read_whole(path, plan, nullptr, ignored);
}

Table read_table(const TableFiles& files, ReadingPlan plan, std::span<const std::string> targets, Notices& notices) {
  if (!files.labels) return read_whole(files.table, std::move(plan), nullptr, notices);
  ReadingPlan labels_plan{
      .format = plan.format, .notations = plan.notations, .weight_column = plan.weight_column, .namings = {{}}};
  for (const std::string& name : targets) {
    if (labels_plan.columns.insert(plan.columns.extract(name)).inserted) labels_plan.namings[0].push_back(name);
  }
  Table table = read_whole(files.table, std::move(plan), &labels_plan, notices);
  Table labels = read_whole(*files.labels, labels_plan, nullptr, notices);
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
