#include "estimator/batch/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "subnetworks/job/names.h"

namespace adanet {
namespace {

std::string targets_in(const Setting& head) {
  std::string targets = head["target"].to_string();
  for (const auto& [name, inner] : head["heads"].entries()) targets += targets_in(inner);
  return targets;
}

/// Equal for runs that predict the same from the same file.
std::string task_of(const BatchRun& run) {
  const auto plain = [](const std::filesystem::path& path) { return path.lexically_normal().string(); };
  return fmt::format("{}\n{}\n{}", plain(run.spec.data.train), plain(run.spec.data.train_labels.value_or("")),
                     targets_in(run.spec.head.setting));
}

/// Whether this part of the runs' names tells tables apart, and never two runs on one table.
bool names_tables(std::span<const BatchRun> runs, std::size_t position) {
  std::map<std::string, std::string> label_of_task;
  std::set<std::string> labels;
  for (const BatchRun& run : runs) {
    const std::string& label = run.labels[position];
    labels.insert(label);
    if (label_of_task.try_emplace(task_of(run), label).first->second != label) return false;
  }
  return labels.size() > 1;
}

void place_runs(std::span<BatchRun> runs) {
  std::vector<bool> is_of_table(runs.front().labels.size());
  for (std::size_t i = 0; i < is_of_table.size(); ++i) is_of_table[i] = names_tables(runs, i);
  std::map<std::string, std::string> tables;
  std::set<std::string> taken;
  for (BatchRun& run : runs) {
    std::array<std::vector<std::string>, 2> parts;
    for (std::size_t i = 0; i < is_of_table.size(); ++i) parts.at(is_of_table[i] ? 1 : 0).push_back(run.labels[i]);
    auto& [of_method, of_table] = parts;
    if (of_method.empty()) of_method.emplace_back("run");
    if (of_table.empty()) of_table.push_back(std::filesystem::path(run.spec.data.train).stem());
    std::string& table = tables[task_of(run)];
    if (table.empty()) table = take_free_name(fmt::format("{}", fmt::join(of_table, "_")), taken);
    run.placement = {table, fmt::format("{}", fmt::join(of_method, "_"))};
  }
}

std::string settled_baseline(std::span<const BatchRun> runs, const std::optional<std::string>& wanted) {
  std::vector<std::string> methods;
  for (const BatchRun& run : runs) {
    const std::string& method = run.placement.value().method;
    if (!wanted || wanted == method || wanted == run.group) return method;
    if (std::ranges::count(methods, method) == 0) methods.push_back(method);
  }
  throw InputError(fmt::format("baseline: there is no method {}; {}", in_quotes(*wanted), suggest(*wanted, methods)));
}

void check_comparable(const BatchRun& run, const OuterSpec& outer) {
  const auto refuse = [&](const char* fault) {
    throw InputError(fmt::format("outer: the run {} {}", in_quotes(run.name), fault));
  };
  if (run.spec.data.test || run.spec.data.split)
    refuse("has test rows of its own; remove `data.test` and `data.split`");
  if (run.spec.validation.time && outer.repeats > 1)
    refuse("is in order of time, which allows only one way to split; use more `folds` in place of `repeats`");
}

}  // namespace

void OuterSpec::declare(OptionList& options) {
  options.add("folds", folds, "Each is the test rows once.").between(2, 100);
  options.add("repeats", repeats, "How many times the rows are dealt into folds.").between(1, 100);
  options.add("seed", seed, "What the splits derive from.");
  options.add("metric", metric, "What methods are compared by. Unset: rmse for a number, and otherwise average_loss.");
  options.add("baseline", baseline, "The method that the others are compared with. Unset: the first.");
}

std::vector<BatchRun> plan_experiment(std::vector<BatchRun> runs, OuterSpec& outer) {
  for (const BatchRun& run : runs) check_comparable(run, outer);
  place_runs(runs);
  outer.baseline = settled_baseline(runs, outer.baseline);
  const auto folds = static_cast<std::size_t>(outer.folds);
  // Split after split, so that a batch that is stopped has pairs to compare.
  std::vector<BatchRun> planned;
  for (std::size_t split = 0; split < outer.splits(); ++split) {
    for (BatchRun run : runs) {
      for (const auto& [key, number] : {std::pair("repeat", split / folds + 1), {"fold", split % folds + 1}}) {
        run.name += fmt::format("_{}={}", key, number);
        run.choices.emplace_back(key, number);
      }
      run.placement.value().split = split;
      // One seed on every split would make its luck look like a property of the method.
      run.spec.seed = Random(run.spec.seed).fork(split).below(std::size_t{1} << 31U);
      planned.push_back(std::move(run));
    }
  }
  return planned;
}

}  // namespace adanet
