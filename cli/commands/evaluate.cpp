#include <iostream>

#include "adanet/data/datasets/encoder.h"
#include "adanet/data/read/file_source.h"
#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "cli/commands.h"
#include "cli/file_format.h"
#include "cli/output.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/iteration/describe.h"
#include "estimator/spec/spec.h"

namespace adanet::cli {

void run_evaluate(const EvaluateArguments& arguments) {
  const Model model = load_model(arguments.model);
  Notices notices;
  const Dataset data = read_dataset(FileSource(arguments.table, arguments.labels), model.schema, notices,
                                    format_of(arguments.table, arguments.model, arguments.assignments));
  const Registry registry = built_in_registry(arguments.plugins);
  Setting result;
  with_threads(available_cores(), [&] { result = describe(evaluate(model, data, registry, notices)); });
  for (const std::string& notice : notices) warn(notice);
  result.entry("rows") = data.rows();
  for (const char* key : {"iteration", "global_step", "architecture"}) result.entry(key) = model.description[key];

  if (arguments.json) {
    std::cout << to_json(result);
    return;
  }
  TextTable rows;
  for (const auto& [name, value] : result.entries()) rows.push_back({name, brief(value)});
  print_table(rows, "");
}

}  // namespace adanet::cli
