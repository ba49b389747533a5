#pragma once

#include <functional>
#include <span>

#include "adanet/data/table/table.h"

namespace adanet {

/// Calls `visit(i, column)` with the numbers of each `deferred[i]`, on all idle threads. It holds a few at a time.
void visit_fetched(const Table& table, std::span<const Column* const> deferred,
                   const std::function<void(std::size_t, const Column&)>& visit);

}  // namespace adanet
