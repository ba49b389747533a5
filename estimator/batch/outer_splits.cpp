#include "estimator/batch/outer_splits.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/data/read/split_file.h"
#include "adanet/data/split/splitter.h"
#include "adanet/registry/resolve.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "estimator/iteration/evaluator.h"
#include "estimator/problem/load_problem.h"
#include "heads/builtins.h"

namespace adanet {
namespace {

/// The first run's spec, validated in folds by whatever group or time the runs name.
Spec spec_to_split_by(std::span<BatchRun* const> runs) {
  Spec spec = runs.front()->spec;
  spec.validation = {.folds = 2};
  for (const BatchRun* run : runs) {
    if (run->spec.data.weight != spec.data.weight)
      throw InputError(
          "its runs differ in `data.weight`, which also weighs their test scores, so those cannot be compared");
    // Folds of the user's own may stand for groups.
    ValidationSpec named = run->spec.validation;
    if (!named.group) named.group = named.fold_column;
    for (const auto key : {&ValidationSpec::group, &ValidationSpec::time}) {
      const std::optional<std::string>& column = named.*key;
      if (!column) continue;
      if ((spec.validation.group || spec.validation.time) && spec.validation.*key != column)
        throw InputError("its runs name different groups or times, so no split suits them all");
      spec.validation.*key = column;
    }
  }
  return spec;
}

// A model cannot be scored on a class that it has never heard of.
std::vector<Row> with_known_classes(const Problem& problem, const Fold& fold) {
  std::vector<Row> rows = fold.heldout;
  for (std::size_t k = 0; k < problem.schema.targets.size(); ++k) {
    if (problem.schema.targets[k].task == Task::regression) continue;
    std::set<float> known;
    for (const Row row : fold.training) known.insert(problem.data.labels(row, k));
    std::erase_if(rows, [&](Row row) { return !known.contains(problem.data.labels(row, k)); });
  }
  return rows;
}

void write_split(const LoadedData& loaded, const Fold& fold, const std::filesystem::path& path, bool overwrite) {
  const auto lines = loaded.lines.unpack<std::size_t>();
  SplitFile::Parts parts;
  for (const std::size_t line : lines) parts[line] = SplitFile::Part::unused;
  for (const Row row : fold.training) parts[lines[row]] = SplitFile::Part::train;
  for (const Row row : with_known_classes(loaded.problem, fold)) parts[lines[row]] = SplitFile::Part::test;
  const std::string text = SplitFile::to_csv(parts);
  if (!overwrite && std::filesystem::exists(path) && read_file(path) != text) {
    throw InputError(
        "the folder holds an experiment on other splits, from another table or another `outer`; choose another folder, "
        "or overwrite it");
  }
  write_file(path, text);
}

bool have_one_head(std::span<BatchRun* const> runs, const Problem& problem) {
  std::set<std::string> heads;
  for (const BatchRun* run : runs) {
    if (run->placement.value().split > 0) continue;
    const Setting head = settle_head_type(run->spec.head.setting, problem.schema.targets);
    heads.insert(resolve_component(head, HeadType::kind, built_in_registry(run->spec.plugins)).to_string());
  }
  return heads.size() == 1;
}

std::string metric_to_compare(const Problem& problem, const std::optional<std::string>& wanted) {
  const Scores scores = Evaluator(problem).constant().scores;
  if (!wanted) return std::ranges::count(scores, "rmse", &Score::name) > 0 ? "rmse" : average_loss_metric;
  if (find_score(scores, *wanted).better == Direction::neither || wanted == adanet_loss_metric)
    throw InputError(fmt::format("{} cannot rank methods on test rows", *wanted));
  return *wanted;
}

ExperimentTable split_table(std::span<BatchRun* const> runs, const OuterSpec& outer, const std::filesystem::path& stem,
                            bool overwrite) {
  const Spec spec = spec_to_split_by(runs);
  const LoadedData loaded = load_problem(spec, built_in_registry(spec.plugins));
  const Problem& problem = loaded.problem;
  ExperimentTable table{runs.front()->placement.value().table, metric_to_compare(problem, outer.metric)};
  table.has_one_loss = have_one_head(runs, problem);
  if (is_a_loss(table.metric) && !table.has_one_loss)
    throw InputError("its runs' heads differ, and so do their losses; name another `metric`");
  std::vector<std::string> paths;
  for (int repeat = 1; repeat <= outer.repeats; ++repeat) {
    const Splitter splitter(problem.data, problem.schema.targets.front().task != Task::regression,
                            Random(outer.seed).fork("outer").fork(static_cast<std::uint64_t>(repeat)));
    if (repeat > 1 && std::cmp_equal(outer.folds, splitter.most_folds()))
      throw InputError("each fold is one group or row, so `repeats` would repeat the same splits");
    int number = 0;
    for (const Fold& fold : splitter.folds(static_cast<std::size_t>(outer.folds)).folds) {
      write_split(loaded, fold,
                  paths.emplace_back(fmt::format("{}_repeat={}_fold={}.csv", stem.string(), repeat, ++number)),
                  overwrite);
      table.test_share += static_cast<double>(fold.heldout.size()) / static_cast<double>(fold.training.size());
    }
  }
  table.test_share /= static_cast<double>(paths.size());
  for (BatchRun* run : runs) run->spec.data.split = paths.at(run->placement.value().split);
  return table;
}

}  // namespace

std::vector<ExperimentTable> write_outer_splits(std::span<BatchRun> runs, const OuterSpec& outer,
                                                const std::filesystem::path& folder, bool overwrite) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<BatchRun*>> by_table;
  for (BatchRun& run : runs) {
    const std::string& table = run.placement.value().table;
    if (!by_table.contains(table)) names.push_back(table);
    by_table[table].push_back(&run);
  }
  make_folder(folder);
  std::vector<ExperimentTable> tables;
  for (const std::string& name : names) {
    try {
      tables.push_back(split_table(by_table.at(name), outer, folder / name, overwrite));
    } catch (const InputError& error) {
      throw InputError(fmt::format("outer: the table {}: {}", in_quotes(name), error.what()));
    }
  }
  return tables;
}

}  // namespace adanet
