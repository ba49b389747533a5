#include <algorithm>

#include "adanet/data/csv/csv_writer.h"
#include "adanet/data/read/file_source.h"
#include "adanet/explain/explain_source.h"
#include "adanet/explain/write_explanations.h"
#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "adanet/system/files.h"
#include "cli/commands.h"
#include "cli/file_format.h"
#include "cli/output.h"
#include "cli/protect_inputs.h"
#include "cli/terminal.h"
#include "estimator/folder/stored_tables.h"
#include "estimator/run_background.h"
#include "estimator/spec/yaml_file.h"

namespace adanet::cli {
namespace {

void check_files(const ExplainArguments& arguments, const std::filesystem::path& run) {
  if (arguments.table == "-" && arguments.background == "-")
    throw InputError("FILE and --background cannot both be standard input");
  if (promises_other_than_csv(arguments.output)) {
    throw InputError("explanations are plain CSV, so --output cannot end in " +
                     std::filesystem::path(arguments.output).extension().string());
  }
  protect_inputs(arguments.output, {arguments.table, arguments.model, arguments.background.value_or(arguments.table)});
  if (arguments.background) return;
  const Setting spec = stored_spec(run);
  for (const auto& [section, key] : keys_of_tables) protect_inputs(arguments.output, {table_named(spec[section][key])});
}

Background background_for(const ExplainArguments& arguments, const std::filesystem::path& run, const Model& model,
                          const ExplainEffort& effort) {
  Notices notices;
  Background background =
      arguments.background
          ? read_background(FileSource(*arguments.background),
                            format_of(*arguments.background, run, arguments.assignments), model.schema, effort, notices)
          : run_background(arguments.model, model, effort,
                           "Give rows like those that the model trained on with --background FILE.", notices);
  std::ranges::for_each(notices, warn);
  return background;
}

}  // namespace

void run_explain(const ExplainArguments& arguments) {
  const std::filesystem::path run = run_folder_of(arguments.model).value_or(arguments.model);
  check_files(arguments, run);
  const Model model = load_model(arguments.model);
  const std::vector<Quantity> quantities = quantities_to_write(model.schema, arguments.explained_class);
  const Predictor::Input input{format_of(arguments.table, run, arguments.assignments), arguments.keep};
  const ExplainEffort effort{arguments.background_rows, arguments.evaluations};
  std::optional<AtomicFile> file;
  if (!arguments.output.empty()) file.emplace(arguments.output);
  with_threads(threads_to_use(arguments.threads), [&] {
    const Explainer explainer(model, background_for(arguments, run, model, effort), effort);
    CsvWriter writer(file ? file->stream() : data_output());
    std::ranges::for_each(write_explanations(explainer, FileSource(arguments.table), input, quantities, writer), warn);
  });
  if (file) file->commit();
}

}  // namespace adanet::cli
