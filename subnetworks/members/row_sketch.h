#pragma once

#include <string>

#include "subnetworks/problem.h"

namespace adanet {

// A model records a sample of the rows that it trained on, so that a later search can tell whether it has seen the
// rows now held out. The sample is the lowest hashes of the rows' features: a row with a hash in that range is either
// listed or new.

/// Equal rows occur by chance, so a smaller share of the held-out rows than this may have been trained on.
inline constexpr double tolerated_overlap = 0.1;

/// Matrix weights are a layer that trains on the held-out rows, so those then count `with_heldout`.
const std::string& sketch_training_rows(const Problem& problem, bool with_heldout);

/// An estimate of the share of `rows` that were among the sketched ones. `schema` is what encoded both.
double share_seen(const std::string& sketch, ConstView rows, const Schema& schema);

/// Whether nearly all of the sketched rows are among `rows`.
bool covers_sketch(const std::string& sketch, ConstView rows, const Schema& schema);

/// The exact share of `rows` that are among the `known` ones.
double share_seen(ConstView known, ConstView rows, const Schema& schema);

/// Those of `rows` that are not among the `known` ones, which the same schema has encoded.
std::vector<Row> unseen_rows(ConstView known, ConstView rows);

/// The share of the rows that equal another of them, and so the chance that a new one does. There must be a row.
double share_repeated(ConstView rows);

}  // namespace adanet
