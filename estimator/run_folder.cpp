#include "estimator/run_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "adanet/base/files.h"
#include "adanet/model/model_file.h"
#include "adanet/model/prediction_columns.h"
#include "adanet/options/json.h"
#include "estimator/describe.h"
#include "estimator/spec_file.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

constexpr const char* spec_file = "spec.yaml";
constexpr const char* metrics_file = "metrics.csv";
constexpr const char* reports_file = "reports.json";
constexpr const char* heldout_file = "heldout_predictions.csv";

std::string architecture_file(std::size_t iteration) { return fmt::format("architecture-{}.json", iteration); }

void write_metrics(const fs::path& path, const SearchState& state) {
  AtomicFile file(path);
  CsvWriter csv(file.stream());
  for (const char* name : {"iteration", "global_step", "ensemble", "members"}) csv.text(name);
  for (const Score& score : state.constant_scores) csv.text(score.name);
  csv.end_row();
  for (const IterationRecord& record : state.iterations) {
    const IterationRecord::Entry& winner = record.leaderboard[record.selection.index];
    csv.text(std::to_string(record.iteration));
    csv.text(std::to_string(record.global_step));
    csv.text(winner.name);
    csv.text(std::to_string(winner.members));
    for (const Score& score : winner.scores) csv.number(score.value);
    csv.end_row();
  }
  file.commit();
}

}  // namespace

RunFolder::RunFolder(fs::path path, bool overwrite) : path_(std::move(path)) {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return;
  if (!fs::is_directory(path_, ignored)) throw InputError(path_.string() + " is a file, but --out must name a folder");
  if (!overwrite && !fs::is_empty(path_, ignored)) {
    throw InputError(path_.string() + " is not empty; choose another --out, or replace the run there with --overwrite");
  }
}

void RunFolder::start(const Spec& spec) const {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw InputError(fmt::format("cannot make the folder {}: {}", path_.string(), error.message()));
  for (const char* name : {model_file_name, metrics_file, reports_file, heldout_file}) fs::remove(path_ / name);
  for (std::size_t iteration = 0; fs::remove(path_ / architecture_file(iteration)); ++iteration) {
  }
  write_file(path_ / spec_file, spec_to_yaml(spec));
}

fs::path RunFolder::model_path() const { return path_ / model_file_name; }

void RunFolder::write_model(const Model& model) const { save_model(model, model_path()); }

void RunFolder::write_history(const SearchState& state) const {
  write_metrics(path_ / metrics_file, state);
  Setting::List reports;
  for (const Report& report : state.reports) reports.push_back(describe(report));
  write_file(path_ / reports_file, to_json(Setting::Map{{"format_version", 1}, {"reports", std::move(reports)}}));
  if (state.iterations.empty()) return;
  write_file(path_ / architecture_file(state.iterations.back().iteration), to_json(describe_architecture(state)));
}

void RunFolder::write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines,
                                          ConstView logits) const {
  if (!problem.splits.has_heldout()) return;
  const Matrix predictions = problem.head->predict(logits);
  const std::vector<Row> scored = problem.splits.scored_rows();
  const std::span<const Row> judged = std::span(scored).subspan(problem.splits.judged().first);
  std::vector<std::size_t> fold_of(problem.data.rows());
  for (std::size_t fold = 0; fold < problem.splits.folds.size(); ++fold) {
    for (const Row row : problem.splits.folds[fold].heldout) fold_of[row] = fold;
  }
  std::vector<std::size_t> order(judged.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return judged[i]; });

  AtomicFile file(path_ / heldout_file);
  CsvWriter csv(file.stream());
  const PredictionColumns columns(problem.schema);
  for (const char* name : {"line", "fold"}) csv.text(name);
  columns.write_label_header(csv);
  columns.write_header(csv);
  csv.end_row();
  for (const std::size_t i : order) {
    csv.text(std::to_string(lines[judged[i]]));
    csv.text(std::to_string(fold_of[judged[i]]));
    columns.write_labels(problem.data.labels.row(judged[i]), csv);
    columns.write(predictions.row(i), csv);
    csv.end_row();
  }
  file.commit();
}

}  // namespace adanet
