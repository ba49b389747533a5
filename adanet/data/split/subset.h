#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/splits.h"

namespace adanet {

/// A copy of these rows, in the order given.
Dataset subset(const Dataset& data, std::span<const Row> rows);

Dataset subset_without_features(const Dataset& data, std::span<const Row> rows);

/// The same rows with other features. It borrows the labels, so `data` must outlive it.
Dataset with_features(const Dataset& data, Matrix features);
Dataset with_features(const Dataset&& data, Matrix features) = delete;

/// Those of a table's rows that are not listed, in order.
std::vector<Row> other_rows(std::span<const Row> listed, std::size_t table_rows);

/// For a table that has its training rows first, and then its held-out ones.
Fold fold_in_order(std::size_t training_rows, std::size_t heldout_rows = 0);

}  // namespace adanet
