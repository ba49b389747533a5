#include "estimator/spec/data_spec.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "adanet/data/files/table_files.h"

#include <algorithm>
#include <array>

namespace adanet {

namespace {

/// Lets a table's option be a list of files, which become the lines of its name.
template <class Name>
Option& add_table(OptionList& options, std::string_view key, Name& table, std::string_view help) {
  Option& option = options.add(key, table, help);
  option.count = Option::Count::list;
  if (option.default_value.is_text()) {
    const std::vector<std::string> files = lines_of_name(option.default_value.text());
    if (files.size() > 1) option.default_value = Setting::List(files.begin(), files.end());
  }
  option.assign = [&table](const Setting& files) { table = table_named(files); };
  return option;
}

}  // namespace

std::string table_named(const Setting& files) {
  if (!files.is_list()) return files.is_text() ? files.text() : "";
  return fmt::format("{}", fmt::join(Field<std::vector<std::string>>::read(files), "\n"));
}

void DataSpec::declare(OptionList& options) {
  add_table(options, "train", train,
            "The table or array to learn from (--train): a file, a pattern, or a list of them. A spec's paths are "
            "relative to its file.")
      .required();
  add_table(options, "test", test, "A table that is scored once at the end, and never used to choose (--test).");
  options.add("train_labels", train_labels, "A file with the targets of `train`, row for row (--train-labels).");
  options.add("test_labels", test_labels, "The same for `test` (--test-labels).");
  options.add("split", split,
              "A table that gives each `line` of `train` its `part`: train, test or unused. It stands in for `test`.");
  options.add("ignore", ignore, "Columns to leave out.");
  options.add("types", types, "Types of columns by name, where the inferred one is wrong.");
  options.add("weight", weight, "A column of row weights, for losses and metrics.");
  options.add("monotone", monotone, "Columns of numbers that the prediction may only rise with, or only fall with.");
  options
      .add("image", image,
           "Says that the features are one image: [height, width] or [height, width, channels]. An array of three "
           "or four dimensions says so itself.")
      .at_least(1);
  format.declare(options);
}

Problems DataSpec::check() const {
  Problems problems;
  if (split && test) problems.emplace_back("give `test` or `split`, not both");
  if (test_labels && !test) problems.emplace_back("`test_labels` needs `test`");
  if (image.size() == 1 || image.size() > 3)
    problems.emplace_back("`image` is [height, width] or [height, width, channels]");
  return problems;
}

void ValidationSpec::declare(OptionList& options) {
  options.add("folds", folds, "Train each candidate on this many folds, and average them.").between(2, 100);
  options.add("used_folds", used_folds, "Train on only this many of `folds`, to save time. Unset: all.").at_least(1);
  options.add("holdout", holdout, "Hold out this share of the rows.").above(0).below(1);
  add_table(options, "file", file, "Hold out the rows of this table.");
  options.add("labels", labels, "A file with the targets of `file`, row for row.");
  options.add("fold_column", fold_column, "A column whose values name each row's fold.");
  options.add("group", group, "A column whose equal values mark rows that must stay on one side of every split.");
  options.add("time", time, "A column of numbers or dates. Rows are held out only from models of earlier rows.");
}

Problems ValidationSpec::check() const {
  Problems problems;
  if (std::ranges::count(std::array{folds.has_value(), holdout.has_value(), file.has_value(), fold_column.has_value()},
                         true) > 1) {
    problems.emplace_back("give only one of `folds`, `holdout`, `file` and `fold_column`");
  }
  if (used_folds && (!folds || *used_folds > *folds))
    problems.emplace_back("`used_folds` needs at least as many `folds`");
  if (labels && !file) problems.emplace_back("`labels` needs `file`");
  if (group && time) problems.emplace_back("give `group` or `time`, not both");
  if (fold_column && time) problems.emplace_back("folds from `fold_column` train on each other, which `time` forbids");
  return problems;
}

}  // namespace adanet
