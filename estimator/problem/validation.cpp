#include "estimator/problem/validation.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/data/split/copies.h"
#include "adanet/data/split/row_keys.h"
#include "adanet/data/split/splitter.h"
#include "adanet/data/split/subset.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// The rows outside the first target's commonest class. For a number, all of them.
std::size_t minority_rows(const Problem& problem) {
  const Dataset& data = problem.data;
  std::vector<std::size_t> counts(problem.schema.targets.front().classes.size());
  if (counts.empty()) return data.rows();
  for (std::size_t row = 0; row < data.rows(); ++row) ++counts[static_cast<std::size_t>(data.labels(row, 0))];
  return data.rows() - std::ranges::max(counts);
}

// More folds train each model on more of the rows and average more models, but leave time for fewer candidates. Where
// classes are rare, it is their rows that a held-out part must have enough of to stop training and fit weights by.
void pick_method(ValidationSpec& validation, const Spec& spec, const Problem& problem, std::size_t most_folds) {
  const auto rows = static_cast<double>(problem.data.rows());
  // A few dozen logits cost little beside a model's other work. Each further one costs about as much as a column.
  const double costly_logits = std::max(static_cast<double>(problem.head->logits_dimension()) - 32, 0.0);
  // Of thousands of columns, most candidates are given a few.
  const std::size_t columns =
      std::min<std::size_t>(problem.data.features.columns(), problem.schema.image ? SIZE_MAX : 2000);
  const double cells = rows * (static_cast<double>(columns + 10) + costly_logits);
  const double seconds = spec.search.time_limit.value_or(60);
  const double cells_per_second = cells / seconds;
  const std::size_t minority = minority_rows(problem);
  const bool is_rare = minority < 200 && rows >= 10 * static_cast<double>(minority);
  if (most_folds < 2 || ((cells_per_second > 150'000 || rows > 200'000) && !is_rare)) {
    // Every candidate stores its held-out logits, and every mixture goes through them many times.
    const double storable = 2.5e6 / (rows * std::max(costly_logits, 1.0));
    // It also predicts them, which must not take longer than training on a sample.
    const double predictable = std::clamp(1000 * seconds, 20'000.0, 500'000.0) / rows;
    const double usual = std::min({std::clamp(20'000 / rows, 0.05, rows > 10'000 ? 0.1 : 0.2), storable, predictable});
    validation.holdout = std::clamp(200 / static_cast<double>(minority), usual, 0.2);
  } else {
    const std::size_t affordable = cells_per_second > 10'000 ? 4 : 8;
    const std::size_t fillable = is_rare ? std::max<std::size_t>(minority / 4, 2) : most_folds;
    validation.folds = static_cast<int>(std::min({affordable, fillable, most_folds}));
  }
}

// Splits that the user made must keep the promise that `group` or `time` makes.
void check_given_splits(const ValidationSpec& validation, const Problem& problem, std::size_t training_file_rows) {
  const Dataset& data = problem.data;
  for (const Fold& fold : problem.splits.folds) {
    if (validation.time && fold.training.size() < training_file_rows) {
      throw InputError(
          fmt::format("validation.time: the validation table's {} must all be later than the training table's",
                      in_quotes(*validation.time)));
    }
    if (!validation.group) continue;
    std::vector<bool> held_out(data.rows());
    for (const Row row : fold.heldout) held_out[data.groups[row]] = true;
    if (std::ranges::any_of(fold.training, [&](Row row) { return held_out[data.groups[row]]; })) {
      throw InputError(fmt::format("validation.group: a value of {} is on both sides of the split that `{}` gives",
                                   in_quotes(*validation.group), validation.file ? "file" : "fold_column"));
    }
  }
}

std::vector<std::uint32_t> folds_in_column(std::span<const Table> tables, const std::string& column) {
  std::vector<std::uint32_t> folds = group_numbers(tables, column);
  const std::size_t count = std::ranges::max(folds) + 1;
  if (count < 2 || count > 100) {
    throw InputError(fmt::format("validation.fold_column: {} has {}, but must have from 2 to 100", in_quotes(column),
                                 counted(count, "value")));
  }
  return folds;
}

void keep_copies_together(Dataset& data, Notices& notices) {
  const std::vector<Row> firsts = first_copies(data);
  if (firsts.empty()) return;
  std::size_t copies = 0;
  for (Row row = 0; row < firsts.size(); ++row) copies += firsts[row] == row ? 0 : 1;
  notices.push_back(fmt::format("the table has {} of earlier rows, so each is held out together with its original",
                                copies == 1 ? "a copy" : fmt::format("{} copies", copies)));
  data.groups_are_copies = data.groups.empty();
  data.groups = join_copies(std::move(data.groups), firsts);
}

void note_parted_copies(const Dataset& data, const std::vector<std::uint32_t>& folds, Notices& notices) {
  const std::vector<Row> firsts = first_copies(data);
  std::size_t parted = 0;
  for (Row row = 0; row < firsts.size(); ++row) parted += folds[firsts[row]] == folds[row] ? 0 : 1;
  if (parted == 0) return;
  notices.push_back(
      fmt::format("validation.fold_column parts {} from an equal row, so the held-out scores are too good",
                  counted(parted, "row")));
}

// Every fold stops short of the latest rows, which are the ones that new rows are most like.
void add_refit(Problem& problem) { problem.splits.folds.push_back(fold_in_order(problem.data.rows())); }

}  // namespace

ValidationSpec split_rows(const Spec& spec, std::span<const Table> tables, SplitPolicy policy, Problem& problem,
                          Notices& notices) {
  ValidationSpec validation = spec.validation;
  Dataset& data = problem.data;
  if (validation.group) data.groups = group_numbers(tables, *validation.group);
  if (validation.time) data.times = time_ranks(tables, *validation.time);
  const Splitter splitter(data, problem.schema.targets.front().task != Task::regression,
                          Random(spec.seed).fork("splits"));

  if (validation.none) {
    problem.splits = splitter.none();
  } else if (validation.file) {
    problem.splits = splitter.tail(tables.front().rows());
    check_given_splits(validation, problem, tables.front().rows());
  } else if (validation.fold_column) {
    const std::vector<std::uint32_t> folds = folds_in_column(tables, *validation.fold_column);
    problem.splits = splitter.assigned(folds);
    check_given_splits(validation, problem, tables.front().rows());
    note_parted_copies(data, folds, notices);
  } else {
    if (policy.is_new && !validation.time) keep_copies_together(data, notices);
    if (!validation.folds && !validation.holdout) pick_method(validation, spec, problem, splitter.most_folds());
    constexpr std::size_t many_rows = 200'000;
    if (validation.folds) {
      problem.splits = splitter.folds(static_cast<std::size_t>(*validation.folds), validation.used_folds);
    } else if (policy.is_new && data.rows() > many_rows) {
      problem.splits = splitter.holdout_in_one_pass(validation.holdout.value_or(0));
    } else {
      problem.splits = splitter.holdout(validation.holdout.value_or(0));
    }
  }
  if (validation.time && !validation.none) {
    if (policy.refits) {
      add_refit(problem);
    } else {
      notices.emplace_back(
          "the members never train on the latest rows: a refit needs a new run, with no ensembler that reads last "
          "layers");
    }
  }
  return validation;
}

std::string describe(const ValidationSpec& validation) {
  std::string text = "none";
  if (validation.folds) text = fmt::format("{} folds", *validation.folds);
  if (validation.used_folds) text = fmt::format("{} of {}", *validation.used_folds, text);
  if (validation.holdout) text = fmt::format("a holdout of {:.3g}%", 100 * *validation.holdout);
  if (validation.file) text = "the rows of " + *validation.file;
  if (validation.fold_column) text = "the folds in " + in_quotes(*validation.fold_column);
  if (validation.group) text += ", grouped by " + in_quotes(*validation.group);
  if (validation.time) text += ", in order of " + in_quotes(*validation.time);
  return text;
}

}  // namespace adanet
