#pragma once

#include "adanet/registry/registry.h"

namespace adanet {

/// A JSON Schema (draft 7) with which editors can complete and check a document of these options.
Setting json_schema(const std::string& title, const Section& root, const Registry& registry);

}  // namespace adanet
