#include "adanet/model/format/schema_bytes.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/graph/op.h"
#include "adanet/model/format/stored_schema.h"
#include "model.pb.h"

namespace adanet {

std::string serialize_schema(const Schema& schema) {
  stored::Schema message;
  store_schema(schema, message);
  return message.SerializeAsString();
}

Schema parse_schema(const std::string& bytes) {
  try {
    stored::Schema message;
    require(message.ParseFromString(bytes), "it cannot be decoded");
    return load_schema(message);
  } catch (const GraphError& error) {
    throw InputError(fmt::format("the schema is invalid: {}", error.what()));
  }
}

}  // namespace adanet
