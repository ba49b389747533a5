#pragma once

#include <functional>

#include "adanet/data/table/table_source.h"
#include "adanet/explain/explainer.h"

namespace adanet {

/// Is given a row of a batch with its explanations, and returns whether to go on.
using ExplanationReceiver = std::function<bool(const Table&, std::size_t, std::span<const Explanation>)>;

/// Explains every row of a source, in order, as it is read for predicting. Returns warnings about its cells.
Notices explain_source(const Explainer& explainer, const TableSource& source, const Predictor::Input& input,
                       std::span<const Quantity> quantities, const ExplanationReceiver& receive,
                       Deadline deadline = {});

/// A background from a source's rows, which need no targets and all weigh the same.
Background read_background(const TableSource& source, const FileFormat& format, const Schema& schema,
                           const ExplainEffort& effort, Notices& notices);

}  // namespace adanet
