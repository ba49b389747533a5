#pragma once

#include "adanet/model/intervals.h"

namespace adanet {
namespace stored {
class Intervals;
}

void store_intervals(const Intervals& intervals, stored::Intervals& message);

/// Throws a GraphError if they do not suit the schema, or could give bounds that are out of order.
Intervals load_intervals(const stored::Intervals& message, const Schema& schema);

}  // namespace adanet
