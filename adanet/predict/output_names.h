#pragma once

#include <string>

#include "adanet/data/schema.h"

namespace adanet {

/// What the names of a target's outputs start with, in every format: `<target>/` if there are several.
std::string output_prefix(const Schema& schema, std::size_t target);
std::string prediction_name(const Schema& schema, std::size_t target);
std::string label_name(const Schema& schema, std::size_t target);
std::string probability_name(const Schema& schema, std::size_t target, const std::string& label);

}  // namespace adanet
