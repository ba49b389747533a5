#pragma once

// The sections of a spec that say what to learn from.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "adanet/data/file_format.h"
#include "adanet/data/schema.h"
#include "adanet/options/declare.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A table's name, as the fields below have it: a line for each file or pattern that a spec lists.
std::string table_named(const Setting& files);

struct DataSpec {
  std::string train;
  std::optional<std::string> test;
  std::vector<std::string> ignore;
  std::map<std::string, ColumnKind> types;
  std::optional<std::string> weight;
  std::optional<std::string> train_labels;
  std::optional<std::string> test_labels;
  std::vector<std::uint16_t> image;
  FileFormat format;
  std::optional<std::string> split;
  std::map<std::string, Trend> monotone;

  void declare(OptionList& options);
  Problems check() const;
};

/// With no method set, the search picks one to suit the table and the time.
struct ValidationSpec {
  bool none = false;
  std::optional<int> folds;
  std::optional<double> holdout;
  std::optional<std::string> file;
  std::optional<std::string> fold_column;
  std::optional<std::string> group;
  std::optional<std::string> time;
  std::optional<std::string> labels;
  std::optional<int> used_folds;

  void declare(OptionList& options);
  Problems check() const;
};

}  // namespace adanet
#pragma GCC visibility pop
