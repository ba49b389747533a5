#pragma once

#include <string>

#include "adanet/model/model.h"

namespace adanet {

/// A drawing in Graphviz's DOT language: a box for each op with its shape and parameters, grouped by the first two
/// parts of its path, which are its member and fold.
std::string to_graphviz(const Model& model);

}  // namespace adanet
