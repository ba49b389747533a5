#include <algorithm>

#include "cli/commands.h"
#include "cli/output.h"
#include "estimator/conformance.h"
#include "estimator/spec/spec.h"
#include "estimator/spec/yaml.h"

namespace adanet::cli {

void run_check(const CheckArguments& arguments) {
  const Registry registry = built_in_registry(arguments.plugins);
  const auto builder = registry.make(Choice<Builder>{parse_yaml(arguments.builder, "BUILDER", false)});
  const std::vector<ConformanceResult> results = check_builder(*builder);
  TextTable rows;
  for (const auto& [check, failure, note] : results)
    rows.push_back({check, failure.empty() ? "ok" : "FAILED", failure + note});
  print_table(rows, "");
  if (!std::ranges::all_of(results, [](const ConformanceResult& result) { return result.failure.empty(); })) {
    throw std::runtime_error(builder->name() + " does not conform");
  }
}

}  // namespace adanet::cli
