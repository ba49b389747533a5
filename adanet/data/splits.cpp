#include "adanet/data/splits.h"

#include <algorithm>

namespace adanet {

std::vector<Row> Splits::scored_rows() const {
  std::vector<Row> rows;
  for (const Fold& fold : scored_folds()) rows.insert(rows.end(), fold.scored().begin(), fold.scored().end());
  return rows;
}

std::vector<Row> Splits::training_rows() const {
  if (folds.size() == 1 || has_refit()) return folds.back().training;
  std::vector<bool> trains;
  for (const Fold& fold : folds) {
    if (!fold.training.empty()) trains.resize(std::max<std::size_t>(trains.size(), fold.training.back() + 1));
    for (const Row row : fold.training) trains[row] = true;
  }
  std::vector<Row> rows;
  for (Row row = 0; row < trains.size(); ++row) {
    if (trains[row]) rows.push_back(row);
  }
  return rows;
}

std::size_t Splits::job_rows() const {
  std::size_t most = 0;
  for (const Fold& fold : folds) most = std::max(most, fold.training.size() + fold.heldout.size());
  return most;
}

RowRange Splits::validated() const {
  std::size_t rows = 0;
  for (const Fold& fold : scored_folds()) rows += fold.scored().size();
  const std::size_t first = cross_fits.empty() ? 0 : cross_fits.front().validated.first;
  return {first, rows - first};
}

}  // namespace adanet
