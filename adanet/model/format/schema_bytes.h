#pragma once

#include <string>

#include "adanet/data/schema.h"

namespace adanet {

/// A schema as a model file holds it, without the envelope.
std::string serialize_schema(const Schema& schema);
/// Throws an InputError for bytes that are no schema.
Schema parse_schema(const std::string& bytes);

}  // namespace adanet
