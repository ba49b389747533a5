#pragma once

// Decisions from an ensemble's or a candidate's logits for the validated rows.

#include "adanet/predict/decoder.h"
#include "heads/objective/tune_decision.h"
#include "subnetworks/problem.h"

namespace adanet {

bool tunes_decisions(const Problem& problem);
/// What that adds to the end of a search, on the reference machine.
double seconds_to_settle_decisions(const Problem& problem);

/// What a model is to store: the schema's, unless the objective reads them. They are then tuned on all the rows, or
/// after a drift on the latest.
Decisions final_decisions(const Problem& problem, ConstView logits);

/// Some of the validated rows, counted from the first of those, and decisions that were not tuned on them.
struct DecidedPart {
  RowRange rows;
  Decisions decisions;
};

/// They cover the validated rows, in order.
std::vector<DecidedPart> cross_fit_decisions(const Problem& problem, ConstView logits, Tuning tuning = Tuning::full);

/// The classes that those give each row, as `Examples::decisions` has them.
Matrix cross_fit_classes(const Problem& problem, ConstView logits, Tuning tuning = Tuning::full);

}  // namespace adanet
