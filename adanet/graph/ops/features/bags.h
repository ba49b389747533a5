#pragma once

#include <vector>

#include "adanet/graph/graph.h"

namespace adanet {

/// For each row of codes: the sum of their rows of `table`, each times its code's weight, over the norm of those
/// weights. With inverse document frequencies for weights, that is the row's TF-IDF vector times the table. There is a
/// weight for each row of the table. Code 0, and any that is out of range, stands for nothing.
Value embedding_bag(Value codes, Value table, std::vector<float> weights);

}  // namespace adanet
