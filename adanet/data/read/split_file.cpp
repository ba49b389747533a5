#include "adanet/data/read/split_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/data/read/file_source.h"
#include "adanet/options/declare.h"
#include "adanet/registry/scalars.h"
#include "adanet/text/text.h"

namespace adanet {

SplitFile::SplitFile(const std::filesystem::path& path) : name_(path.string()) {
  Notices notices;
  const Table table =
      FileSource(name_).read({.columns = {{"line", Reading::numbers}, {"part", Reading::text}}}, notices);
  const Column& lines = table.column("line");
  const Column& parts = table.column("part");
  const std::vector<double> numbers = table.numbers(lines, {}, "correct it");
  const std::vector<std::string> words(Field<Part>::names.begin(), Field<Part>::names.end());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double line = numbers[row];
    if (std::isnan(line) && parts.text(row).empty()) continue;  // A spreadsheet's empty row.
    if (line < 1 || line > 1e15 || line != std::floor(line)) table.refuse(lines, row, "must count lines, from 1");
    const std::optional<std::string> word = match_keyword(std::string(parts.text(row)), words);
    if (!word) table.refuse(parts, row, "must say train, test or unused");
    if (!parts_.emplace(static_cast<std::size_t>(line), Field<Part>::read(*word)).second)
      table.refuse(lines, row, "has this line twice");
  }
}

std::string SplitFile::to_csv(const Parts& parts) {
  std::string text = "line,part\n";
  for (const auto& [line, part] : parts) text += fmt::format("{},{}\n", line, name_of(part));
  return text;
}

void SplitFile::keep(Part part, Table& table, Notices& notices) const {
  for (const auto& entry : parts_) {
    if (!std::ranges::binary_search(table.lines, entry.first))
      throw InputError(fmt::format("{} lists line {}, where no row of {} starts", name_, entry.first, table.file));
  }
  if (const std::size_t unlisted = table.rows() - parts_.size(); unlisted > 0)
    notices.push_back(
        fmt::format("{}: left out {} that {} does not list", table.file, counted(unlisted, "row"), name_));
  std::vector<bool> kept;
  for (const std::size_t line : table.lines) kept.push_back(parts_.contains(line) && parts_.at(line) == part);
  table.keep_rows(kept);
  if (table.rows() == 0) throw InputError(fmt::format("{} has no line whose part is {}", name_, name_of(part)));
}

}  // namespace adanet
