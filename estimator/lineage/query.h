#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/base/setting.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A run's `lineage.json`. Throws an InputError if it is absent, damaged or of a later release.
Setting read_lineage(const std::filesystem::path& run_folder);

enum class Comparison : std::uint8_t { eq, lt, gt, le, ge, in, not_in };

/// A field is "<group>/<name>", such as "metric/auc", or "run" for the run's folder. A run that lacks the field
/// passes only `not_in`. A field that is a list passes if any item does, and `not_in` if none is among the values.
struct Condition {
  std::string field;
  Comparison comparison = Comparison::eq;
  /// One, except for `in` and `not_in`. Two values are compared as numbers if both spell one, and else as text.
  std::vector<std::string> values;
};

/// Reads "metric/auc>0.9", with `=`, `!=`, `<`, `>`, `<=` or `>=`, or a comparison's name between spaces, as in
/// "user_defined/team in risk,fraud". Throws an InputError for anything else.
Condition parse_condition(std::string_view text);

struct RunQuery {
  /// All must hold.
  std::vector<Condition> conditions;
  /// Runs that lack the field come last, in either direction.
  std::string sort = "run";
  bool descending = false;
  std::size_t offset = 0;
  std::optional<std::size_t> limit;
};

struct RunList {
  /// How many runs passed the conditions, before the offset and the limit.
  std::size_t count = 0;
  /// Their lineages, each with its folder as `run`, relative to the one that was searched.
  std::vector<Setting> runs;
  /// Why each damaged run was skipped.
  std::vector<std::string> skipped;
};

/// Looks at every run under `folder`. A field that none has is an InputError that lists the known ones.
RunList find_runs(const std::filesystem::path& folder, const RunQuery& query = {});

/// Null if the run lacks the field.
const Setting& field_of(const Setting& lineage, std::string_view field);

}  // namespace adanet
#pragma GCC visibility pop
