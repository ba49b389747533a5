#include "subnetworks/auto/families/subsets.h"

#include <algorithm>

namespace adanet::automatic {

Subset subset_of(const Report& report) {
  return report.hparams["type"] == Setting(SubsetBuilder::type) ? from_setting<Subset>(report.hparams) : Subset();
}

DataShape with_columns_of(const Report& report, const DataShape& data) {
  const auto kept = std::ranges::find(report.attributes, SubsetBuilder::kept_columns, &Setting::Map::value_type::first);
  return kept == report.attributes.end() ? data : with_columns(data, kept->second.items().size());
}

DataShape with_columns(DataShape data, std::size_t columns) {
  const std::size_t all = data.numeric_columns + data.categorical_columns;
  for (std::size_t* count : {&data.numeric_columns, &data.categorical_columns, &data.levels, &data.word_flags})
    *count = (*count * std::min(columns, all) + all - 1) / all;
  return data;
}

DataShape with_rows(DataShape data, std::size_t training_rows) {
  if (training_rows >= data.training_rows) return data;
  data.training_rows = training_rows;
  data.rows = training_rows + data.heldout_rows;
  return data;
}

double seconds_to_screen(const DataShape& data) {
  constexpr double seconds_per_cell = 1e-8;
  constexpr double most_cells = 4e7;
  const auto cells = static_cast<double>(data.training_rows * (data.numeric_columns + data.categorical_columns));
  return seconds_per_cell * std::min(cells, most_cells);
}

std::optional<int> affordable_rows(const DataShape& data, Needs means,
                                   const std::function<Needs(const DataShape&)>& needs) {
  // So small a sample is worth somewhat more memory.
  constexpr std::size_t few_rows = 150'000;
  constexpr double excess_for_few_rows = 1.4;
  const auto affords = [&](std::size_t rows) {
    const Needs wanted = needs(with_rows(data, rows));
    return wanted.seconds <= means.seconds &&
           wanted.bytes <= (rows <= few_rows ? excess_for_few_rows : 1) * means.bytes;
  };
  // A sample of nearly all the rows would save next to nothing.
  if (!is_long(data) || affords(data.training_rows / 5 * 4)) return std::nullopt;
  std::size_t rows = data.training_rows / 5 * 4;
  while (rows > smallest_sample && !affords(rows)) rows = rows / 10 * 9;
  return static_cast<int>(std::max(rows, smallest_sample) / 1000 * 1000);
}

void mutate(Subset& subset, Mutation& mutation) {
  if (!subset.columns) return;
  mutation.redraw(subset.false_columns, {0.1, 1, 10, 100});
  subset.columns = subset.false_columns > 1 ? 256 : usual_screening.columns;
}

}  // namespace adanet::automatic
