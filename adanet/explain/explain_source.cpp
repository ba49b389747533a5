#include "adanet/explain/explain_source.h"

#include <algorithm>

#include "adanet/stream/predict_source.h"

namespace adanet {

Notices explain_source(const Explainer& explainer, const TableSource& source, const Predictor::Input& input,
                       std::span<const Quantity> quantities, const ExplanationReceiver& receive, Deadline deadline) {
  OpenSource open(explainer.predictor(), source, input);
  const std::size_t step = explainer.rows_at_a_time();
  while (true) {
    const Table batch = open.batches->next(open.batch_rows);
    if (batch.rows() == 0) return open.notices();
    const Matrix features = open.encoder.features(batch);
    for (std::size_t first = 0; first < batch.rows(); first += step) {
      const ConstView rows = features.view().slice(first, std::min(step, batch.rows() - first));
      const std::vector<Explanation> all = explainer.explain(rows, quantities, deadline);
      for (std::size_t i = 0; i < rows.rows; ++i) {
        if (!receive(batch, first + i, std::span(all).subspan(i * quantities.size(), quantities.size()))) return {};
      }
    }
  }
}

Background read_background(const TableSource& source, const FileFormat& format, const Schema& schema,
                           const ExplainEffort& effort, Notices& notices) {
  Encoder encoder(schema);
  const Dataset data{encoder.features(source.read(encoder.features_plan(format), notices))};
  for (const std::string& warning : encoder.warnings()) notices.push_back(source.name() + ": " + warning);
  return sample_background(data, effort.background_rows);
}

}  // namespace adanet
