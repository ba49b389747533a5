#pragma once

#include "adanet/data/table/table_source.h"
#include "adanet/data/table/table_writer.h"
#include "adanet/explain/explainer.h"

namespace adanet {

/// A quantity for each target: its number, its positive class, or the predicted one of its many classes. A target that
/// has the class `named` gets that one. Throws an InputError if none has it.
std::vector<Quantity> quantities_to_write(const Schema& schema, const std::optional<std::string>& named);

/// Writes a row for each row of the source: its kept columns, and for each quantity `base` and `contribution_<column>`,
/// after `explained_class` if there are many. Returns warnings about its cells, or none if the table stopped taking
/// rows.
Notices write_explanations(const Explainer& explainer, const TableSource& source, const Predictor::Input& input,
                           std::span<const Quantity> quantities, TableWriter& table);

}  // namespace adanet
