#pragma once

// Problems for a job that trains on other rows than its fold's. Each holds out the fold's own.

#include "adanet/base/random.h"
#include "subnetworks/problem.h"

namespace adanet {

/// The builder's own rows, followed by a copy of the held-out ones.
Problem with_training_rows(Dataset rows, const Problem& problem, std::size_t fold);

/// A `RowSampler`'s choice of the fold's training rows. It reads the problem's features, which must outlive it.
Problem with_sample(const Problem& problem, std::size_t fold, std::size_t rows, Random random);

/// The same at next to no cost, and fit only for asking what a job on such a sample would need.
Problem with_any_rows(const Problem& problem, std::size_t rows);

}  // namespace adanet
