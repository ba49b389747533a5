// The command line's grammar. CLI11 is slow to compile, so no other file includes it.

#include "cli/program.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>

#include "adanet/base/error.h"
#include "adanet/base/thrown.h"
#include "adanet/system/temporaries.h"
#include "adanet/text/unicode.h"
#include "cli/commands.h"
#include "cli/interrupts.h"
#include "cli/output.h"
#include "cli/terminal.h"

namespace adanet::cli {
namespace {

constexpr int bad_input = 2;
constexpr const char* model_help = "A model file or a run folder";

/// Adds a subcommand that calls `run` with the arguments that its options fill in.
template <class Arguments>
std::pair<CLI::App&, Arguments&> add_command(CLI::App& app, const char* name, const char* help,
                                             void (*run)(const Arguments&)) {
  const auto arguments = std::make_shared<Arguments>();
  return {*app.add_subcommand(name, help)->callback([=] { run(*arguments); }), *arguments};
}

/// A positional argument that must be given.
void add_operand(CLI::App& command, const char* name, std::string& value, const char* help) {
  command.add_option(name, value, help)->required()->type_name("");
}

/// An option that takes one value each time that it is given.
void add_repeatable(CLI::App& command, const char* name, const char* value_name, std::vector<std::string>& values,
                    const std::string& help) {
  command.add_option(name, values, help + "; repeatable")->type_name(value_name)->allow_extra_args(false);
}

void add_plugin_option(CLI::App& command, std::vector<std::string>& plugins) {
  add_repeatable(command, "--plugin", "LIBRARY", plugins, "Load this shared library's types");
}

void add_format_flag(CLI::App& command, std::vector<std::string>& assignments) {
  add_repeatable(command, "--set", "data.KEY=VALUE", assignments,
                 "Say how the file is written, as in data.decimal=comma");
}

void add_threads_option(CLI::App& command, auto& threads, const char* help) {
  command.add_option("--threads", threads, help)->type_name("N")->check(CLI::Range(1, 1024).description(""));
}

/// A flag that stands for one spec key.
CLI::Option* add_spec_flag(CLI::App& command, SearchArguments& arguments, const char* name, const char* value,
                           const char* key, const char* help) {
  const auto store = [&arguments, name, key](const std::string& text) { arguments.flags.push_back({name, key, text}); };
  return command.add_option_function<std::string>(name, store, help)->type_name(value);
}

/// As in `--train table.csv spec.yaml`, or with a spec from a pipe, which has no extension.
bool ends_with_spec(std::span<const std::string> files) {
  std::string extension = std::filesystem::path(files.back()).extension();
  if (extension.empty()) return std::filesystem::path(files.front()).has_extension();
  std::ranges::transform(extension, extension.begin(), ascii_lower);
  return files.size() > 1 && (extension == ".yaml" || extension == ".yml" || extension == ".json");
}

/// The same for a table, which may be several files, as when the shell has expanded a pattern.
void add_table_flag(CLI::App& command, SearchArguments& arguments, const char* name, const char* key,
                    const char* help) {
  const auto store = [&arguments, name, key](std::vector<std::string> files) {
    if (arguments.spec.empty() && ends_with_spec(files)) {
      arguments.spec = files.back();
      files.pop_back();
    }
    arguments.flags.push_back(
        {name, key, files.size() == 1 ? Setting(files[0]) : Setting::List(files.begin(), files.end())});
  };
  command.add_option_function<std::vector<std::string>>(name, store, help)->type_name("FILE");
}

/// What `search` and `refit` have in common.
void add_run_options(CLI::App& command, SearchArguments& arguments) {
  const auto add_flag = std::bind_front(add_spec_flag, std::ref(command), std::ref(arguments));
  command.add_option("--out", arguments.out, "The folder for the model and the run's records")
      ->required()
      ->type_name("RUN");
  add_table_flag(command, arguments, "--train", "data.train", "The table, or IDX or .npy array, to learn from");
  add_flag("--train-labels", "FILE", "data.train_labels", "Its targets, if they have a file of their own");
  add_table_flag(command, arguments, "--test", "data.test", "A table to score once at the end");
  add_flag("--test-labels", "FILE", "data.test_labels", "Its targets, if they have a file of their own");
  add_flag("--threads", "N", "search.threads", "All usable cores by default");
  add_repeatable(command, "--set", "KEY=VALUE", arguments.assignments, "Set a dotted spec key to a YAML value");
  add_plugin_option(command, arguments.plugins);
  command.add_flag("--overwrite", arguments.overwrite, "Replace the run that is in the folder, instead of resuming it");
  command.add_flag("--quiet", arguments.quiet, "Show no progress, only warnings and the summary");
}

void add_search(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "search", "Grow an ensemble on a table, and save it", run_search);
  const auto add_flag = std::bind_front(add_spec_flag, std::ref(command), std::ref(arguments));
  command.add_option("SPEC", arguments.spec, "A YAML spec; see `adanet options`. Flags override it")->type_name("");
  add_repeatable(command, "--target", "COLUMN", arguments.targets, "The column to predict");
  add_flag("--task", "TASK", "head.type", "binary, multiclass, multilabel or regression; inferred by default");
  add_flag("--metric", "NAME", "search.metric", "The score to search for, such as f1, auc or mae");
  add_flag("--time-limit", "SECONDS", "search.time_limit", "For the whole run; 60 by default");
  add_flag("--seed", "N", "seed", "0 by default");
  add_run_options(command, arguments);
}

void add_refit(CLI::App& app) {
  const auto [command, arguments] =
      add_command(app, "refit", "Train a run's members again on a newer table, with no search", run_search);
  command.add_option("PARENT", arguments.parent, "The earlier run's folder")->required()->type_name("");
  add_spec_flag(command, arguments, "--time-limit", "SECONDS", "search.time_limit",
                "For the whole run; none by default");
  add_run_options(command, arguments);
  command.get_option("--train")->required();
}

void add_compact(CLI::App& app) {
  const auto [command, arguments] =
      add_command(app, "compact", "Teach a small, fast model to predict as a run's ensemble does", run_compact);
  const CLI::Validator positive = CLI::PositiveNumber.description("");
  add_operand(command, "RUN", arguments.run, "A run folder, or with --train and --output a model file");
  command.add_option("--time-limit", arguments.time_limit, "For the whole command; 10 by default")
      ->check(positive)
      ->type_name("SECONDS");
  command.add_option("--max-microseconds", arguments.max_microseconds, "The most that one row may take")
      ->check(positive)
      ->type_name("N");
  command.add_option("--train", arguments.train, "Rows to learn from, which need no targets; the run's by default")
      ->type_name("FILE");
  command.add_option("--test", arguments.test, "A table to score both models on; the run's by default")
      ->type_name("FILE");
  command.add_option("--output", arguments.output, "RUN/compact.adanet by default")->type_name("FILE");
  add_threads_option(command, arguments.threads, "All usable cores by default");
  command.add_option("--seed", arguments.seed, "0 by default")->type_name("N");
  add_format_flag(command, arguments.assignments);
  add_plugin_option(command, arguments.plugins);
  command.add_flag("--json", arguments.json, "Print JSON");
}

void add_output_choice(CLI::App& command, std::string& member, std::vector<std::string>& extras) {
  command.add_option("--member", member, "Use this member alone; see `adanet inspect`")->type_name("NAME");
  add_repeatable(command, "--extra", "OUTPUT", extras, "Also output each member's logits or last_layer");
}

void add_predict(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "predict", "Write a model's predictions", run_predict);
  add_operand(command, "MODEL", arguments.model, model_help);
  add_operand(command, "FILE", arguments.table, "A table with the model's columns, or - for standard input");
  command
      .add_option("--output", arguments.output, "A .csv, .parquet or .feather file; by default, CSV on standard output")
      ->type_name("FILE");
  add_repeatable(command, "--keep", "COLUMN", arguments.keep, "Copy this column to the output");
  command.add_option("--threshold", arguments.threshold, "Predict the positive class above this probability")
      ->type_name("P");
  command.add_option("--interval", arguments.interval, "Add bounds that hold this share of the labels, such as 0.9")
      ->type_name("SHARE");
  add_threads_option(command, arguments.threads, "All usable cores by default");
  add_format_flag(command, arguments.assignments);
  add_output_choice(command, arguments.member, arguments.extras);
}

void add_explain(CLI::App& app) {
  const auto [command, arguments] =
      add_command(app, "explain", "Write what each column contributes to each prediction", run_explain);
  const CLI::Validator count = CLI::Range(std::int64_t{1}, std::int64_t{1'000'000'000'000}).description("");
  add_operand(command, "MODEL", arguments.model, model_help);
  add_operand(command, "FILE", arguments.table, "A table with the model's columns, or - for standard input");
  command.add_option("--background", arguments.background, "Rows to compare with; the run's training table by default")
      ->type_name("FILE");
  command.add_option("--class", arguments.explained_class, "Explain this class, not the positive or predicted one")
      ->type_name("NAME");
  command.add_option("--background-rows", arguments.background_rows, "The most to use; 64 to 256 by default")
      ->check(count)
      ->type_name("N");
  command.add_option("--evaluations", arguments.evaluations, "Predictions for each row; more are more precise")
      ->check(count)
      ->type_name("N");
  command.add_option("--output", arguments.output, "A .csv file; by default, standard output")->type_name("FILE");
  add_repeatable(command, "--keep", "COLUMN", arguments.keep, "Copy this column to the output");
  add_threads_option(command, arguments.threads, "All usable cores by default");
  add_format_flag(command, arguments.assignments);
}

void add_importance(CLI::App& app) {
  const auto [command, arguments] =
      add_command(app, "importance", "Rank a model's columns by what shuffling each one costs", run_importance);
  add_operand(command, "MODEL", arguments.model, model_help);
  add_operand(command, "FILE", arguments.table, "A table with the model's columns and target");
  command.add_option("--labels", arguments.labels, "The targets, if they have a file of their own")->type_name("FILE");
  command.add_option("--metric", arguments.metric, "By default the search's, or else the loss")->type_name("NAME");
  command.add_option("--seed", arguments.seed, "0 by default")->type_name("N");
  add_threads_option(command, arguments.threads, "All usable cores by default");
  add_format_flag(command, arguments.assignments);
  add_plugin_option(command, arguments.plugins);
  command.add_flag("--json", arguments.json, "Print JSON");
}

void add_export(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "export", "Write a model in another format", run_export);
  add_operand(command, "MODEL", arguments.model, model_help);
  command.add_option("--output", arguments.output, "Ending in .onnx, .safetensors, .dot or .adanet")
      ->required()
      ->type_name("FILE");
  add_output_choice(command, arguments.member, arguments.extras);
}

void add_evaluate(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "evaluate", "Score a model on a labelled table", run_evaluate);
  add_plugin_option(command, arguments.plugins);
  add_operand(command, "MODEL", arguments.model, model_help);
  add_operand(command, "FILE", arguments.table, "A table with the model's columns and target");
  command.add_option("--labels", arguments.labels, "The targets, if they have a file of their own")->type_name("FILE");
  add_format_flag(command, arguments.assignments);
  command.add_flag("--json", arguments.json, "Print JSON");
}

void add_inspect(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "inspect", "Show a model's columns and members", run_inspect);
  add_operand(command, "MODEL", arguments.model, model_help);
  command.add_flag("--json", arguments.json, "Print JSON");
}

void add_tensors(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "tensors", "Show what the debug hook saved", run_tensors);
  add_operand(command, "RUN", arguments.run, "A run folder");
  command.add_option("NAME", arguments.name, "A tensor, perhaps after SUBNETWORK/; by default, list them all")
      ->type_name("");
  command.add_flag("--json", arguments.json, "Print JSON, with every value");
}

void add_report(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "report", "Complete and rewrite a run's report.html", run_report);
  add_operand(command, "RUN", arguments.run, "A run's folder, or a batch's");
  command.add_option("--train", arguments.train, "The training table, if it has moved")->type_name("FILE");
  command.add_option("--time-limit", arguments.time_limit, "For each run's importance; 60 by default")
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("SECONDS");
  add_plugin_option(command, arguments.plugins);
}

void add_options(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "options", "List a spec's keys, or a type's options", run_options);
  auto* type =
      command.add_option("TYPE", arguments.type, "A type such as dnn, or a section such as search")->type_name("");
  auto* schema = command.add_flag("--schema", arguments.schema, "Print a JSON Schema for specs")->excludes(type);
  command.add_flag("--markdown", arguments.markdown, "Print the whole reference as Markdown")->excludes(type, schema);
  add_plugin_option(command, arguments.plugins);
}

void add_batch(CLI::App& app, std::span<const std::string> program) {
  const auto [command, arguments] = add_command(app, "batch", "Run many searches, and compare them", run_batch);
  arguments.program.assign(program.begin(), program.end());
  add_operand(command, "BATCH", arguments.batch, "A YAML file with `base`, `runs`, `matrix` and `outer`");
  command.add_option("--out", arguments.out, "The folder for the runs and their comparison")->type_name("DIR");
  add_threads_option(command, arguments.threads, "For all runs together; all usable cores by default");
  command.add_flag("--dry-run", arguments.dry_run, "Check the specs, and list the runs and their total time");
  command.add_flag("--overwrite", arguments.overwrite, "Start every run again");
}

void add_runs(CLI::App& app) {
  const auto [command, arguments] = add_command(app, "runs", "Find and compare runs by their lineage", run_runs);
  add_operand(command, "DIR", arguments.folder, "A folder with runs at any depth");
  add_repeatable(command, "--where", "CONDITION", arguments.conditions, "Such as 'metric/auc>0.9'");
  command.add_option("--sort", arguments.sort, "Such as metric/auc; lowest first")->type_name("FIELD");
  command.add_flag("--descending", arguments.descending, "Sort highest first");
  command.add_option("--limit", arguments.limit, "Show at most this many")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""));
  command.add_option("--offset", arguments.offset, "Pass over this many first")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""));
  command.add_flag("--json", arguments.json, "Print JSON");
}

void add_check(CLI::App& app) {
  const auto [command, arguments] =
      add_command(app, "check", "Test that a builder trains, saves and repeats itself", run_check);
  add_operand(command, "BUILDER", arguments.builder, "A type, or YAML such as '{type: dnn, hidden: 8}'");
  add_plugin_option(command, arguments.plugins);
}

int run(int argc, char** argv, std::span<const std::string> program) {
  CLI::App app("Grows a complexity-regularised ensemble on a table, and predicts with it.", "adanet");
  app.set_version_flag("--version", "adanet " ADANET_VERSION);
  app.require_subcommand(0, 1);
  for (const auto add : {add_search, add_refit, add_compact, add_predict, add_explain, add_importance, add_evaluate,
                         add_inspect, add_report, add_export})
    add(app);
  add_batch(app, program);
  for (const auto add : {add_runs, add_tensors, add_options, add_check}) add(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return bad_input;
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return 0;
}

/// Tells of the exception that is being handled, and returns the exit status.
int report_exception() {
  try {
    throw;
  } catch (const Interrupted&) {
    print_interruption();
    return interrupted_status;
  } catch (const InputError& error) {
    print_error(error.what());
    return bad_input;
  } catch (const std::exception& error) {
    print_error(error.what());
  } catch (...) {
    print_error("a plugin failed: " + thrown_message());
  }
  return 1;
}

// A plugin can throw where nothing can catch, as in a destructor.
[[noreturn]] void end_uncaught() {
  if (!std::current_exception()) std::abort();
  const int status = report_exception();
  remove_temporaries();
  std::_Exit(status);
}

}  // namespace

int run_program(int argc, char** argv, std::span<const std::string> program) {
  escape_standard_streams();
  clean_up_on_signals();
  std::set_terminate(end_uncaught);
  try {
    return run(argc, argv, program);
  } catch (...) {
    return report_exception();
  }
}

}  // namespace adanet::cli
