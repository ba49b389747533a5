#pragma once

#include "adanet/data/table/table_source.h"
#include "adanet/data/table/table_writer.h"
#include "adanet/predict/interval_predictor.h"
#include "adanet/predict/predictor.h"

namespace adanet {

/// Writes a row for each row of the source: its kept columns, its predictions, and their bounds unless `intervals` is
/// null. Reading, predicting and writing overlap, and the outcome is the same for any number of threads. Returns
/// warnings about its cells, or none if the table stopped taking rows.
Notices write_predictions(const Predictor& predictor, const TableSource& source, const Predictor::Input& input,
                          TableWriter& table, const IntervalPredictor* intervals = nullptr);

}  // namespace adanet
