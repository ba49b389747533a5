#include "estimator/folder/heldout_predictions.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include "adanet/data/table/table.h"
#include "adanet/stream/prediction_columns.h"
#include "estimator/iteration/heldout_decisions.h"

namespace adanet {
namespace {

/// With more classes, a probability for each would make the file hundreds of times the size of the table.
constexpr std::size_t most_heldout_probabilities = 100;

}  // namespace

double seconds_to_write_heldout(const Problem& problem) {
  constexpr double seconds_per_value = 1.5e-7;
  constexpr std::size_t other_columns = 3;
  std::size_t width = 0;
  for (const Target& target : problem.schema.targets) {
    width += target.classes.size() > most_heldout_probabilities ? 1 : target.prediction_width();
  }
  width = std::min(width, problem.head->logits_dimension()) + other_columns;
  return seconds_per_value * static_cast<double>(problem.splits.validated().count * width);
}

void write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines, ConstView logits,
                               TableWriter& table) {
  const Matrix predictions = problem.head->predict(logits);
  const std::vector<Row> scored = problem.splits.scored_rows();
  const std::span<const Row> validated = std::span(scored).subspan(problem.splits.validated().first);
  std::vector<std::uint8_t> fold_of(problem.data.rows());
  for (std::size_t fold = 0; fold < problem.splits.folds.size(); ++fold) {
    for (const Row row : problem.splits.folds[fold].heldout) fold_of[row] = static_cast<std::uint8_t>(fold);
  }
  std::vector<std::size_t> order(validated.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return validated[i]; });

  // A row's class is the one behind the reported scores, from a decision that was not tuned on it.
  std::deque<Schema> schemas;
  std::vector<Decoder> decoders;
  std::vector<std::size_t> part_of;
  for (const auto& [rows, decisions] : cross_fit_decisions(problem, logits)) {
    set_decisions(schemas.emplace_back(Schema{.targets = problem.schema.targets}), decisions);
    part_of.insert(part_of.end(), rows.count, decoders.size());
    decoders.emplace_back(schemas.back());
  }
  const PredictionColumns columns(decoders.front(), most_heldout_probabilities);
  const bool has_several_files = std::ranges::max(lines) > lines_in_a_file;
  if (has_several_files) table.heading("file", TableWriter::Kind::integer);
  for (const char* name : {"line", "fold"}) table.heading(name, TableWriter::Kind::integer);
  columns.write_label_header(table);
  columns.write_header(table);
  table.end_row();
  for (const std::size_t i : order) {
    if (has_several_files) table.text(std::to_string(lines[validated[i]] / lines_in_a_file + 1));
    table.text(std::to_string(lines[validated[i]] % lines_in_a_file));
    table.text(std::to_string(fold_of[validated[i]]));
    columns.write_labels(problem.data.labels.row(validated[i]), table);
    PredictionColumns(decoders[part_of[i]], most_heldout_probabilities).write(predictions.row(i), table);
    table.end_row();
  }
}

}  // namespace adanet
