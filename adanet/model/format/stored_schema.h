#pragma once

#include "adanet/data/schema.h"

namespace adanet {
namespace stored {
class Schema;
}

void store_schema(const Schema& schema, stored::Schema& message);
/// Throws a GraphError if the schema contradicts itself.
Schema load_schema(const stored::Schema& message);

}  // namespace adanet
