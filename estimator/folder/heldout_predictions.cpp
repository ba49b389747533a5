#include "estimator/folder/heldout_predictions.h"

#include <algorithm>
#include <numeric>
#include "adanet/predict/prediction_columns.h"
#include "adanet/system/files.h"

namespace adanet {

void write_heldout_predictions(const std::filesystem::path& path, const Problem& problem,
                               std::span<const std::size_t> lines, ConstView logits) {
  const Matrix predictions = problem.head->predict(logits);
  const std::vector<Row> scored = problem.splits.scored_rows();
  const std::span<const Row> validated = std::span(scored).subspan(problem.splits.validated().first);
  std::vector<std::size_t> fold_of(problem.data.rows());
  for (std::size_t fold = 0; fold < problem.splits.folds.size(); ++fold) {
    for (const Row row : problem.splits.folds[fold].heldout) fold_of[row] = fold;
  }
  std::vector<std::size_t> order(validated.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return validated[i]; });

  AtomicFile file(path);
  CsvWriter csv(file.stream());
  const PredictionColumns columns(problem.schema, std::nullopt, most_heldout_probabilities);
  for (const char* name : {"line", "fold"}) csv.text(name);
  columns.write_label_header(csv);
  columns.write_header(csv);
  csv.end_row();
  for (const std::size_t i : order) {
    csv.text(std::to_string(lines[validated[i]]));
    csv.text(std::to_string(fold_of[validated[i]]));
    columns.write_labels(problem.data.labels.row(validated[i]), csv);
    columns.write(predictions.row(i), csv);
    csv.end_row();
  }
  file.commit();
}

}  // namespace adanet
