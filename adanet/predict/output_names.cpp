#include "adanet/predict/output_names.h"

namespace adanet {

std::string output_prefix(const Schema& schema, std::size_t target) {
  return schema.targets.size() > 1 ? schema.output_name(target) + '/' : "";
}

std::string prediction_name(const Schema& schema, std::size_t target) {
  return output_prefix(schema, target) + "prediction";
}

std::string label_name(const Schema& schema, std::size_t target) { return output_prefix(schema, target) + "label"; }

std::string probability_name(const Schema& schema, std::size_t target, const std::string& label) {
  return output_prefix(schema, target) + "probability_" + label;
}

}  // namespace adanet
