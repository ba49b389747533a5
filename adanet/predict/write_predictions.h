#pragma once

#include <ostream>

#include "adanet/predict/predictor.h"

namespace adanet {

/// Writes a CSV row for each row of the source: its kept columns, and then its predictions. Returns warnings about its
/// cells.
Notices write_predictions(const Predictor& predictor, const TableSource& source, const Predictor::Input& input,
                          std::ostream& output);

}  // namespace adanet
