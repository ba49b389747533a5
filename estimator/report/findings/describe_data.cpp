#include "estimator/report/findings/describe_data.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "adanet/data/files/table_files.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/explain/column_spans.h"
#include "estimator/report/html/axis.h"
#include "estimator/report/html/markup.h"
#include "estimator/spec/memory_table_name.h"
#include "estimator/spec/private_details.h"

namespace adanet::reporting {
namespace {

const char* type_of(const Feature& feature) {
  switch (feature.part) {
    case Part::whole: return feature.type == ColumnType::numeric ? "number" : "category";
    case Part::clock: return "time of day";
    case Part::term:
    case Part::word:
    case Part::word_count: return "text";
    default: return "date";
  }
}

std::string describe_levels(std::span<const std::string> levels) {
  constexpr std::size_t most_named = 4;
  std::string text = how_many(levels.size(), "level");
  for (std::size_t i = 0; i < std::min(levels.size(), most_named); ++i) {
    text += (i == 0 ? ": " : ", ") + shortened(levels[i], 24);
  }
  return levels.size() > most_named ? text + ", …" : text;
}

std::string plain(double value) {
  return value == std::round(value) ? fmt::format("{:.15g}", value) : fmt::format("{:.6g}", value);
}

// Rounded outwards to two digits of its width, since the highest salary is one person's.
std::string describe_range(const Extent& extent) {
  if (extent.low == extent.high) return plain(extent.low);
  const double step = std::pow(10, std::floor(std::log10(extent.high - extent.low)) - 1);
  constexpr double slack = 1e-3;  // for float32's error
  return plain(std::floor(extent.low / step + slack) * step) + " to " +
         plain((std::ceil(extent.high / step - slack) + 0.0) * step);
}

ColumnFindings describe_column(const Problem& problem, ColumnSpan span, std::span<const Row> rows) {
  const Feature& feature = problem.schema.features[span.first];
  const bool is_category = feature.type == ColumnType::categorical;
  Extent extent;
  double missing = 0;
  for (const Row row : rows) {
    const float value = problem.data.features(row, span.first);
    missing += std::isnan(value) || (is_category && value == 0) ? 1 : 0;
    extent.include(value * feature.magnitude + feature.offset);
  }
  ColumnFindings column{feature.name, type_of(feature), missing / static_cast<double>(rows.size())};
  if (is_category) {
    column.values = describe_levels(feature.levels);
  } else if (feature.part != Part::whole) {
    column.values = "read as " + how_many(span.count, "feature");
  } else if (!extent.is_empty()) {
    column.values = describe_range(extent);
  }
  return column;
}

}  // namespace

DataFindings describe_data(const LoadedData& loaded, const Spec& spec) {
  constexpr std::size_t most_columns = 300;
  constexpr std::size_t most_cells = 1'000'000;
  const Problem& problem = loaded.problem;
  const std::vector<ColumnSpan> spans = column_spans(problem.schema.features);
  const std::span listed = std::span(spans).first(std::min(spans.size(), most_columns));
  const std::vector<Row> rows = sample_positions(problem.data.rows(), most_cells / listed.size());
  DataFindings data{.file = is_memory_table(spec.data.train)
                                ? "a table in memory"
                                : std::filesystem::path(title_of(spec.data.train)).filename(),
                    .rows = problem.data.rows(),
                    .folds = problem.splits.scored_folds().size(),
                    .has_heldout = problem.splits.has_heldout(),
                    .has_weights = !problem.data.weights.empty(),
                    .validated_rows = problem.splits.validated().count,
                    .column_count = spans.size(),
                    .sampled_rows = rows.size()};
  const Setting settings = to_setting(spec);
  for (const std::string& notice : loaded.notices) {
    data.warnings.push_back(without_cells_in(without_folders_in(notice, settings), problem.schema));
  }
  if (const auto& image = problem.schema.image) {
    data.column_count = 1;
    data.columns = {{"image", "pixels", 0, fmt::format("{} × {} × {}", image->height, image->width, image->channels)}};
    return data;
  }
  for (const ColumnSpan span : listed) data.columns.push_back(describe_column(problem, span, rows));
  return data;
}

}  // namespace adanet::reporting
