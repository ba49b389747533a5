#pragma once

// Whether logits run high or low for some rows, and by how much.

#include <vector>

#include "subnetworks/problem.h"

namespace adanet {

/// Among the validated rows: the last stretch that weights were validated on, or the end of a long one.
RowRange latest_stretch(const Splits& splits);
/// Which rows of the data these validated ones are.
std::vector<Row> validated_rows(const Splits& splits, RowRange range);

/// What to add to each logit so that the head's loss on `rows` is lowest, less what chance would explain.
std::vector<double> shift_to_level(const Problem& problem, ConstView logits, std::span<const Row> rows);
Matrix shifted(ConstView logits, std::span<const double> shift);

/// Whether the search's metric may hold numbers higher or lower than the loss would.
bool leans_on_purpose(const Problem& problem);
/// Empty unless it may.
std::vector<double> shift_that_undoes_steering(const Problem& problem, ConstView validated_logits);

/// Whether the latest stretch's labels are clearly at another level than its held-out logits, or than all the labels.
bool has_drifted(const Problem& problem, ConstView validated_logits);

}  // namespace adanet
