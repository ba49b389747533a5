#pragma once

// Each subcommand's arguments and the function that runs it. Results go to standard output, all else to standard
// error, and faults are thrown.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "adanet/base/clock.h"
#include "adanet/base/setting.h"

namespace adanet::cli {

struct SearchArguments {
  struct Flag {
    std::string name;
    std::string spec_key;
    Setting value;
  };

  std::string spec;
  /// In place of a spec: the run to refit.
  std::optional<std::string> parent;
  std::string out;
  /// Flags that stand for one spec key each.
  std::vector<Flag> flags;
  std::vector<std::string> targets;
  std::vector<std::string> assignments;
  std::vector<std::string> plugins;
  bool overwrite = false;
  bool quiet = false;
  Stopwatch since_start;
};
void run_search(const SearchArguments& arguments);

struct CompactArguments {
  std::string run;
  std::string output;
  double time_limit = 10;
  std::optional<double> max_microseconds;
  std::optional<std::string> train;
  std::optional<std::string> test;
  std::optional<std::size_t> threads;
  std::uint64_t seed = 0;
  std::vector<std::string> assignments;
  std::vector<std::string> plugins;
  bool json = false;
  Stopwatch since_start;
};
void run_compact(const CompactArguments& arguments);

struct PredictArguments {
  std::string model;
  std::string table;
  std::string output;
  std::vector<std::string> keep;
  std::optional<double> threshold;
  std::optional<double> interval;
  std::optional<std::size_t> threads;
  std::string member;
  std::vector<std::string> extras;
  std::vector<std::string> assignments;
};
void run_predict(const PredictArguments& arguments);

struct ExplainArguments {
  std::string model;
  std::string table;
  std::optional<std::string> background;
  std::optional<std::string> explained_class;
  std::optional<std::size_t> background_rows;
  std::optional<std::size_t> evaluations;
  std::string output;
  std::vector<std::string> keep;
  std::optional<std::size_t> threads;
  std::vector<std::string> assignments;
};
void run_explain(const ExplainArguments& arguments);

struct ImportanceArguments {
  std::string model;
  std::string table;
  std::optional<std::string> labels;
  std::optional<std::string> metric;
  std::uint64_t seed = 0;
  std::optional<std::size_t> threads;
  std::vector<std::string> assignments;
  std::vector<std::string> plugins;
  bool json = false;
};
void run_importance(const ImportanceArguments& arguments);

struct ExportArguments {
  std::string model;
  std::string output;
  std::string member;
  std::vector<std::string> extras;
};
void run_export(const ExportArguments& arguments);

struct EvaluateArguments {
  std::vector<std::string> plugins;
  std::string model;
  std::string table;
  std::optional<std::string> labels;
  std::vector<std::string> assignments;
  bool json = false;
};
void run_evaluate(const EvaluateArguments& arguments);

struct InspectArguments {
  std::string model;
  bool json = false;
};
void run_inspect(const InspectArguments& arguments);

struct TensorsArguments {
  std::string run;
  std::string name;
  bool json = false;
};
void run_tensors(const TensorsArguments& arguments);

struct ReportArguments {
  std::string run;
  std::optional<std::string> train;
  double time_limit = 60;
  std::vector<std::string> plugins;
};
void run_report(const ReportArguments& arguments);

struct OptionsArguments {
  std::string type;
  bool schema = false;
  bool markdown = false;
  std::vector<std::string> plugins;
};
void run_options(const OptionsArguments& arguments);

struct BatchArguments {
  /// The words that start this program, if its process's file alone does not.
  std::vector<std::string> program;
  std::string batch;
  std::string out;
  std::optional<std::size_t> threads;
  bool dry_run = false;
  bool overwrite = false;
};
void run_batch(const BatchArguments& arguments);

struct RunsArguments {
  std::string folder;
  std::vector<std::string> conditions;
  std::string sort = "run";
  bool descending = false;
  std::size_t offset = 0;
  std::optional<std::size_t> limit;
  bool json = false;
};
void run_runs(const RunsArguments& arguments);

struct CheckArguments {
  std::string builder;
  std::vector<std::string> plugins;
};
void run_check(const CheckArguments& arguments);

}  // namespace adanet::cli
