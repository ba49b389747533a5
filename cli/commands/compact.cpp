#include <fmt/format.h>

#include <iostream>

#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"
#include "adanet/model/outputs.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/protect_inputs.h"
#include "estimator/compact_run.h"
#include "estimator/folder/run_files.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml_file.h"

namespace adanet::cli {
namespace {

namespace fs = std::filesystem;

CompactRequest request_of(const CompactArguments& arguments) {
  CompactRequest request{.model = arguments.run,
                         .options = {.seconds = arguments.time_limit, .seed = arguments.seed},
                         .clock = arguments.since_start};
  if (arguments.max_microseconds) request.options.limit = {*arguments.max_microseconds};
  if (arguments.train) set_key(request.spec, "data.train", *arguments.train);
  if (arguments.test) set_key(request.spec, "data.test", *arguments.test);
  for (const std::string& assignment : arguments.assignments) {
    if (!assignment.starts_with("data."))
      throw InputError("--set takes only keys under data, as in data.decimal=comma");
    assign_key(request.spec, assignment);
  }
  return request;
}

fs::path output_of(const CompactArguments& arguments, const CompactRequest& request) {
  std::error_code absent;
  if (!fs::exists(request.model, absent)) open_input(request.model);
  if (arguments.output.empty() && !fs::is_directory(request.model, absent))
    throw InputError("a model that is in no run's folder needs --output");
  const fs::path output =
      arguments.output.empty() ? request.model / run_files::compact_model : fs::path(arguments.output);
  protect_inputs(output, {request.model});
  for (const Setting& spec : {stored_spec(request.model), request.spec}) {
    for (const auto& [section, key] : keys_of_tables) protect_inputs(output, {table_named(spec[section][key])});
  }
  return output;
}

Setting describe_model(const Model& model, const fs::path& file, const Setting& scores) {
  const Microseconds times = estimate_time(model);
  return Setting::Map{{"file", file.string()},
                      {"bytes", static_cast<std::size_t>(fs::file_size(file))},
                      {"one_row_microseconds", times.alone},
                      {"predict_microseconds", times.in_batch},
                      {"metrics", scores}};
}

/// Without test rows, only the scores that could be estimated, and only if the ensemble's are of held-out rows.
Setting compare(const CompactedRun& run, const fs::path& ensemble_file, const fs::path& compact_file) {
  Setting ensemble_scores = run.tested ? run.tested->ensemble_scores : Setting(Setting::Map());
  Setting compact_scores = run.tested ? run.tested->compact_scores : Setting(Setting::Map());
  if (!run.tested && run.ensemble.description["scored_on"] != "training") {
    compact_scores = run.compact.description["metrics"];
    for (const auto& [name, score] : compact_scores.entries())
      ensemble_scores.entry(name) = run.ensemble.description["metrics"][name];
  }
  return Setting::Map{{"scored_on", run.tested ? "test" : "estimated"},
                      {"test_rows", run.tested ? run.tested->rows : 0},
                      {"ensemble", describe_model(run.ensemble, ensemble_file, ensemble_scores)},
                      {"compact", describe_model(run.compact, compact_file, compact_scores)}};
}

std::string describe_basis(const CompactedRun& run, const Setting& comparison) {
  if (run.tested && !run.tested->are_checked) {
    return fmt::format(
        "The scores are on {}. The ensemble's training table is not at hand, so be sure that they were not in it.",
        counted(run.tested->rows, "test row"));
  }
  if (run.tested) {
    const std::size_t repeats = run.tested->repeats;
    return fmt::format("The scores are on {}{}.", counted(run.tested->rows, "test row"),
                       repeats == 0 ? ", which neither model learned from"
                                    : fmt::format(". The columns of {} repeat those of a training row", repeats));
  }
  if (comparison["compact"]["metrics"].entries().empty())
    return "There is no fair score of the compact model. Give --test FILE, with rows that the ensemble has not seen.";
  return fmt::format(
      "The ensemble's error is its {} one. The compact model's is an estimate: that, plus how far the two differ on\n"
      "fresh made-up rows. Give --test FILE to measure it.",
      run.ensemble.description["scored_on"].to_string());
}

void print_comparison(const CompactedRun& run, const Setting& comparison) {
  TextTable rows{{"", "ensemble", "compact"}};
  const auto add = [&](const std::string& label, const auto& show) {
    rows.push_back({label, show(comparison["ensemble"]), show(comparison["compact"])});
  };
  add("size, kB", [](const Setting& model) { return std::to_string((model["bytes"].integer() + 999) / 1000); });
  add("one row, microseconds", [](const Setting& model) { return brief_time(model["one_row_microseconds"].number()); });
  add("a row in batches", [](const Setting& model) { return brief_time(model["predict_microseconds"].number()); });
  for (const std::string& name : main_scores(comparison["compact"]["metrics"]))
    add(name, [&](const Setting& model) { return brief(model["metrics"][name]); });
  print_table(rows);
  std::cout << fmt::format("\nThe times are estimates for one thread of this machine.\n{}\nModel: {}\n",
                           describe_basis(run, comparison), printable(comparison["compact"]["file"].text()));
}

}  // namespace

void run_compact(const CompactArguments& arguments) {
  const CompactRequest request = request_of(arguments);
  const fs::path output = output_of(arguments, request);
  AtomicFile file(output);  // so that a place that cannot be written shows before the work
  const Registry registry = built_in_registry(arguments.plugins);
  CompactedRun run;
  with_threads(threads_to_use(arguments.threads), [&] { run = compact_run(request, registry); });
  for (const std::string& notice : run.notices) warn(notice);
  file.stream() << serialize_model(run.compact);
  file.commit();

  const fs::path ensemble_file = fs::is_directory(request.model) ? request.model / model_file_name : request.model;
  const Setting comparison = compare(run, ensemble_file, output);
  if (arguments.json) {
    std::cout << to_json(comparison);
  } else {
    print_comparison(run, comparison);
  }
}

}  // namespace adanet::cli
