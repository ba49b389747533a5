#include "adanet/data/datasets/encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "adanet/base/parallel.h"
#include "adanet/data/cells/date_reading.h"
#include "adanet/data/columns/date_column.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/machine/machine.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

Reading reading_for(const Feature& feature) {
  if (feature.part == Part::days || feature.part == Part::clock) return Reading::dates;
  return feature.type == ColumnType::numeric && feature.part == Part::whole ? Reading::numbers : Reading::text;
}

void write_pixels(const Table& table, const Array& images, View pixels) {
  for (std::size_t row = 0; row < table.rows(); ++row) images.read_row(table.lines[row] - 1, pixels.row(row));
  if (table.sentinels.empty()) return;
  const auto is_missing = [&](float value) { return table.sentinels.has_number(value); };
  std::ranges::replace_if(pixels.flat(), is_missing, std::numeric_limits<float>::quiet_NaN());
}

}  // namespace

std::vector<std::vector<std::string>> namings_of(const Schema& schema) {
  if (schema.unnamed_columns == 0) return {};
  std::vector<std::string> all(schema.unnamed_columns);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = positional_name(i);
  std::vector<std::string> without_targets = all;
  for (const Target& target : schema.targets) std::erase(without_targets, target.name);
  return {all, without_targets};
}

Encoder::Encoder(const Schema& schema) : schema_(schema) {
  for (CellEncoder& cells : cell_encoders(schema)) columns_.push_back({std::move(cells)});
}

ReadingPlan Encoder::features_plan(FileFormat format) const {
  ReadingPlan plan{.format = std::move(format), .namings = namings_of(schema_), .image = schema_.image};
  std::ranges::copy(schema_.missing, back_inserter(plan.format.missing));
  for (const ColumnState& column : columns_) {
    const Feature& feature = column.cells.feature();
    plan.columns[feature.name] = reading_for(feature);
    if (reading_for(feature) == Reading::numbers) plan.notations[feature.name] = feature.notation;
    if (schema_.image) plan.pixels.insert(feature.name);
  }
  return plan;
}

ReadingPlan Encoder::labelled_plan(FileFormat format) const {
  ReadingPlan plan = features_plan(std::move(format));
  for (const Target& target : schema_.targets) {
    plan.targets.push_back(target.name);
    plan.columns.try_emplace(target.name, Reading::numbers);
    if (target.task == Task::regression) {
      plan.notations[target.name] = target.notation;
    } else {
      plan.columns[target.name] = Reading::text;
    }
  }
  if (!schema_.weight_column.empty()) {
    plan.columns[schema_.weight_column] = Reading::numbers;
    plan.notations[schema_.weight_column] = schema_.weight_notation;
  }
  plan.weight_column = schema_.weight_column;
  return plan;
}

void Encoder::ColumnState::count(CellEncoder::Found found, std::size_t rows) {
  if (found == CellEncoder::Found::missing) missing += rows;
  if (found == CellEncoder::Found::unseen_category) unseen += rows;
}

// The whole column, and not each cell alone, settles the decimal separator and the order of day and month.
std::vector<double> Encoder::ColumnState::read_numbers(const Table& table, const Column& column) {
  const Feature& feature = cells.feature();
  if (feature.part == Part::whole) return table.numbers(column, feature.notation, "correct it or leave it empty");
  if (feature.part == Part::clock) return read_clocks(table, column, feature.notation);
  if (dates.order == DateOrder::infer || dates.dotted_order == DateOrder::infer) {
    dates = dates.or_else(date_style_of(table, column)).or_else(feature.dates);
  }
  // A date must not mean one day alone and another beside other rows.
  const bool may_differ = column.is_spelt() && dates != feature.dates && table.date_order == DateOrder::infer;
  for (std::size_t row = 0; may_differ && row < table.rows(); ++row) {
    const std::optional<double> alone = read_date(column.text(row), feature.dates);
    const std::optional<double> here = read_date(column.text(row), dates);
    if (!alone || !here || alone == here || std::isnan(*here)) continue;
    table.refuse(column, row,
                 fmt::format("has {}, and the other dates here do not have the training table's order of "
                             "day and month; set data.date_order to day_first or month_first",
                             in_quotes(column.text(row))));
  }
  std::vector<double> days = read_days(table, column, dates, feature.notation);
  if (!century_warning) century_warning = century_notice(column, days);
  if (!zone_warning) zone_warning = zone_notice(table, column, feature.zones);
  return days;
}

Encoder::Encoded Encoder::ColumnState::encode(const Table& table, const Column& column) {
  // Long codes are kept as numbers until training finds that they are categories.
  if (!cells.takes_text() || !column.is_spelt()) {
    std::vector<double> numbers = cells.takes_text() ? column.numbers : read_numbers(table, column);
    if (column.is_float32 && !cells.is_plain()) std::ranges::transform(numbers, numbers.begin(), widened);
    Matrix rows(table.rows(), cells.width());
    for (std::size_t row = 0; row < numbers.size(); ++row) count(cells.encode(numbers[row], rows.row(row)), 1);
    return {std::move(rows)};
  }
  const std::vector<std::size_t> counts = column.counts();
  Matrix distinct(counts.size(), cells.width());
  std::vector<CellEncoder::Found> found(counts.size());
  constexpr std::size_t block_cells = 256;
  parallel_blocks(counts.size(), block_cells, [&](std::size_t first, std::size_t size) {
    for (std::size_t code = first; code < first + size; ++code) {
      const std::string_view cell = column.spellings[code];
      found[code] = cells.encode(table.sentinels.has(cell) ? "" : cell, distinct.row(code));
    }
  });
  for (std::size_t code = 0; code < counts.size(); ++code) count(found[code], counts[code]);
  return {std::move(distinct), column.codes};
}

Matrix Encoder::features(const Table& table) {
  Matrix matrix = Matrix::unset(table.rows(), schema_.features.size());
  encode(table, matrix, [](std::size_t /*rows*/) {});
  return matrix;
}

Dataset Encoder::use_up(Table& table, Matrix features) {
  if (features.rows() == 0) features = Matrix::unset(table.rows(), schema_.features.size(), Matrix::Pages::small);
  encode(table, features, [&](std::size_t rows) {
    table.forget_before(rows);
    if (rows < table.rows()) release_free_memory();
  });
  return {std::move(features), encode_labels(table, schema_.targets), read_weights(table, schema_)};
}

void Encoder::encode(const Table& table, View features, const std::function<void(std::size_t)>& on_encoded) {
  if (table.images) return write_pixels(table, *table.images, features);
  std::unordered_map<std::string_view, const Column*> by_name;
  for (const Column& column : table.columns) by_name.emplace(column.name, &column);
  std::vector<Placement> held;
  std::vector<Placement> deferred;
  std::size_t feature = 0;
  for (ColumnState& state : columns_) {
    const std::string& name = state.cells.feature().name;
    const auto found = by_name.find(name);
    const Column& column = found == by_name.end() ? table.column(name) : *found->second;
    (column.deferred ? deferred : held).push_back({state, column, feature});
    feature += state.cells.width();
  }
  // These go first, since the others touch every row at once.
  constexpr std::size_t stretch_cells = 12'000'000;
  const std::size_t stretch_rows = std::max(stretch_cells / std::max<std::size_t>(feature, 1), thread_count());
  for (std::size_t first = 0; first < table.rows() && !deferred.empty(); first += stretch_rows) {
    const std::size_t count = std::min(stretch_rows, table.rows() - first);
    encode_deferred(table, deferred, {first, count}, features);
    on_encoded(first + count);
  }
  encode_held(table, held, features);
}

void Encoder::encode_held(const Table& table, std::span<const Placement> columns, View features) {
  constexpr std::size_t cache_line = 16;  // features written together
  constexpr std::size_t block_rows = 1U << 15U;
  while (!columns.empty()) {
    std::vector<Encoded> parts;
    for (std::size_t width = 0; width < cache_line && parts.size() < columns.size();
         width += parts.back().values.columns()) {
      const Placement& next = columns[parts.size()];
      parts.push_back(next.state.encode(table, next.column));
    }
    parallel_blocks(features.rows, block_rows, [&](std::size_t first, std::size_t count) {
      for (std::size_t row = first; row < first + count; ++row) {
        for (std::size_t i = 0; i < parts.size(); ++i) {
          float* next = &features(row, columns[i].first_feature);
          for (const float value : parts[i].row(row)) *next++ = value;
        }
      }
    });
    columns = columns.subspan(parts.size());
  }
}

void Encoder::encode_numbers(const Placement& placement, std::span<const double> numbers, View block) {
  const auto& [state, column, feature] = placement;
  if (!state.cells.feature().has_missing) {
    if (const std::size_t missing = block.rows - count_values(numbers)) std::atomic_ref(state.missing) += missing;
  }
  if (state.cells.is_plain()) {
    for (std::size_t row = 0; row < block.rows; ++row) block(row, feature) = to_float32(numbers[row]);
    return;
  }
  for (std::size_t row = 0; row < block.rows; ++row)
    state.cells.encode(column.is_float32 ? widened(numbers[row]) : numbers[row], block.row(row).subspan(feature));
}

// A block of rows stays in the cache while all its columns are read and written, whichever way the source has them.
void Encoder::encode_deferred(const Table& table, std::span<const Placement> columns, RowRange rows, View features) {
  constexpr std::size_t block_rows = 256;
  constexpr std::size_t task_bytes = std::size_t{2} << 20U;  // so that threads seldom wait for one large page
  const std::size_t task_rows = std::max(task_bytes / (features.columns * sizeof(float)), block_rows / 2);
  parallel_blocks(rows.count, task_rows, [&](std::size_t task_first, std::size_t task_count) {
    std::array<double, block_rows> buffer{};
    for (std::size_t done = 0; done < task_count; done += block_rows) {
      const std::size_t first = rows.first + task_first + done;
      const View block = features.slice(first, std::min(block_rows, task_count - done));
      const std::span<double> numbers = std::span(buffer).first(block.rows);
      for (const Placement& placement : columns) {
        table.fetch(placement.column, first, numbers);
        encode_numbers(placement, numbers, block);
      }
    }
  });
}

Dataset Encoder::labelled(const Table& table) {
  return {.features = features(table),
          .labels = encode_labels(table, schema_.targets),
          .weights = read_weights(table, schema_)};
}

Notices Encoder::warnings() const {
  Notices notices;
  for (const ColumnState& column : columns_) {
    const Feature& feature = column.cells.feature();
    if (column.century_warning) notices.push_back(*column.century_warning);
    if (column.zone_warning) notices.push_back(*column.zone_warning);
    if (column.unseen > 0) {
      notices.push_back(
          fmt::format("column {} has a category unseen in training, or seen once, in {}; it counts as missing",
                      in_quotes(feature.name), counted(column.unseen, "row")));
    }
    if (column.missing > 0 && !feature.has_missing) {
      notices.push_back(fmt::format("column {} had no missing values in training, but has one in {}",
                                    in_quotes(feature.name), counted(column.missing, "row")));
    }
  }
  return notices;
}

Table read_labelled_table(const TableSource& source, const ReadingPlan& plan, const Schema& schema, Notices& notices) {
  Table table = source.read(plan, notices);
  drop_unusable_rows(table, schema, notices);
  return table;
}

Dataset read_dataset(const TableSource& source, const Schema& schema, Notices& notices, const FileFormat& format) {
  Encoder encoder(schema);
  Table table = read_labelled_table(source, encoder.labelled_plan(format), schema, notices);
  Dataset data = encoder.use_up(table);
  for (const std::string& warning : encoder.warnings()) notices.push_back(table.file + ": " + warning);
  return data;
}

}  // namespace adanet
