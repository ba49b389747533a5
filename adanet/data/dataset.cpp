#include "adanet/data/dataset.h"

namespace adanet {

Labels gather_labels(const Dataset& data, std::span<const Row> rows) {
  Labels labels{.values = gather_rows(data.labels, rows)};
  if (!data.weights.empty()) {
    labels.weights.resize(rows.size());
    gather_rows(as_column(data.weights), rows, {labels.weights.data(), rows.size(), 1});
  }
  return labels;
}

}  // namespace adanet
