#pragma once

// Writing the store in a folder, which `TensorStore` reads.

#include "adanet/debug/store.h"

namespace adanet::debug {

/// Adds tensors that share a step and a fold.
void add_tensors(const std::filesystem::path& store, std::vector<SavedTensor> tensors);

/// Removes what a fold saved from `first_step` on.
void forget_tensors(const std::filesystem::path& store, std::size_t fold, std::int64_t first_step);

/// Keeps the names that are listed already. One thread may call it at a time.
void add_collections(const std::filesystem::path& store, SavedCollections more);

}  // namespace adanet::debug
