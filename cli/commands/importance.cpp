#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "adanet/data/datasets/encoder.h"
#include "adanet/data/read/file_source.h"
#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "adanet/model/model_file.h"
#include "adanet/options/json.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/file_format.h"
#include "cli/output.h"
#include "estimator/importance/model_importance.h"
#include "estimator/spec/spec.h"

namespace adanet::cli {
namespace {

void print_importance(const ModelImportance& measured) {
  std::cout << fmt::format("How much worse {} gets when a column is shuffled, on {}\n", printable(measured.metric),
                           counted(measured.rows, "row"));
  TextTable rows{{"column", "importance", "standard error"}};
  for (const auto& [name, rise, standard_error] : measured.columns)
    rows.push_back({name, brief(rise), brief(standard_error)});
  print_table(rows);
}

}  // namespace

void run_importance(const ImportanceArguments& arguments) {
  const Model model = load_model(arguments.model);
  const Registry registry = built_in_registry(arguments.plugins);
  Notices notices;
  ModelImportance measured;
  with_threads(threads_to_use(arguments.threads), [&] {
    const Dataset data = read_dataset(FileSource(arguments.table, arguments.labels), model.schema, notices,
                                      format_of(arguments.table, arguments.model, arguments.assignments));
    measured = measure_importance(model, data, {arguments.metric, arguments.seed}, registry, notices);
  });
  std::ranges::for_each(notices, warn);
  if (arguments.json) {
    std::cout << to_json(measured.described());
  } else {
    print_importance(measured);
  }
}

}  // namespace adanet::cli
