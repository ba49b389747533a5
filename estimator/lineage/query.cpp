#include "estimator/lineage/query.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <set>

#include "adanet/base/error.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "estimator/folder/run_files.h"
#include "estimator/lineage/format.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

// Where one spelling starts another, the longer comes first.
constexpr std::array<std::pair<std::string_view, Comparison>, 14> spellings{{{" not_in ", Comparison::not_in},
                                                                             {" in ", Comparison::in},
                                                                             {" eq ", Comparison::eq},
                                                                             {" lt ", Comparison::lt},
                                                                             {" gt ", Comparison::gt},
                                                                             {" le ", Comparison::le},
                                                                             {" ge ", Comparison::ge},
                                                                             {"!=", Comparison::not_in},
                                                                             {"<=", Comparison::le},
                                                                             {">=", Comparison::ge},
                                                                             {"==", Comparison::eq},
                                                                             {"=", Comparison::eq},
                                                                             {"<", Comparison::lt},
                                                                             {">", Comparison::gt}}};

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> values;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    values.emplace_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return values;
}

/// Numbers come before all text.
struct Comparable {
  bool is_text = false;
  double number = 0;
  std::string text;

  explicit Comparable(const Setting& value) {
    const auto parsed = value.is_number() ? value.number() : parse_number(value.to_string());
    is_text = !parsed || !std::isfinite(*parsed);
    if (is_text) {
      text = value.to_string();
    } else {
      number = *parsed;
    }
  }

  auto operator<=>(const Comparable&) const = default;
};

bool holds(const Comparable& value, Comparison comparison, const Comparable& bound) {
  if (value.is_text != bound.is_text) return false;
  switch (comparison) {
    case Comparison::lt: return value < bound;
    case Comparison::gt: return value > bound;
    case Comparison::le: return value <= bound;
    case Comparison::ge: return value >= bound;
    default: return value == bound;
  }
}

bool passes(const Setting& lineage, const Condition& condition) {
  const Setting& field = field_of(lineage, condition.field);
  bool any = false;
  for (const Setting& item : field.is_list() || field.is_null() ? field.items() : Setting::List{field}) {
    for (const std::string& bound : condition.values)
      any = any || holds(Comparable(item), condition.comparison, Comparable(bound));
  }
  return any != (condition.comparison == Comparison::not_in);
}

// A run's own folders are not searched: they hold many files, and no runs.
void collect(const fs::path& folder, const fs::path& root, RunList& list) {
  std::error_code error;
  if (!fs::exists(folder / run_files::lineage, error)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      const bool may_loop = entry.is_symlink(error) && !fs::exists(entry.path() / run_files::lineage, error);
      if (entry.is_directory(error) && !may_loop) collect(entry.path(), root, list);
    }
    return;
  }
  try {
    Setting::Map entries = read_lineage(folder).entries();
    entries.emplace(entries.begin(), "run", folder.lexically_relative(root).string());
    list.runs.emplace_back(std::move(entries));
  } catch (const InputError& damage) {
    list.skipped.emplace_back(damage.what());
  }
}

void check_fields(const RunQuery& query, const std::vector<Setting>& runs) {
  std::set<std::string> known{"run"};
  for (const Setting& run : runs) {
    for (const auto& [group, fields] : run.entries()) {
      if (!fields.is_map()) continue;
      for (const auto& field : fields.entries()) known.insert(group + "/" + field.first);
    }
  }
  const auto check = [&](const std::string& field) {
    if (runs.empty() || known.contains(field)) return;
    throw InputError(fmt::format("no run has the field {}; the fields are {}", in_quotes(field),
                                 printable(fmt::format("{}", fmt::join(known, ", ")))));
  };
  check(query.sort);
  for (const Condition& condition : query.conditions) check(condition.field);
}

// A slip such as `=>` or `0,9` would otherwise just match nothing.
void check_values(const Condition& condition, const std::vector<Setting>& runs) {
  const auto has = [&](bool (Setting::*is_kind)() const) {
    return std::ranges::any_of(runs, [&](const Setting& run) { return (field_of(run, condition.field).*is_kind)(); });
  };
  if (!has(&Setting::is_number) || has(&Setting::is_text)) return;
  for (const std::string& value : condition.values) {
    if (Comparable(value).is_text)
      throw InputError(fmt::format("{} is a number, and {} is not", in_quotes(condition.field), in_quotes(value)));
  }
}

void sort_runs(std::vector<Setting>& runs, const RunQuery& query) {
  const auto lacking =
      std::ranges::stable_partition(runs, [&](const Setting& run) { return !field_of(run, query.sort).is_null(); });
  std::stable_sort(runs.begin(), lacking.begin(), [&](const Setting& a, const Setting& b) {
    const auto order = Comparable(field_of(a, query.sort)) <=> Comparable(field_of(b, query.sort));
    return query.descending ? order > 0 : order < 0;
  });
}

}  // namespace

Setting read_lineage(const fs::path& run_folder) {
  const fs::path path = run_folder / run_files::lineage;
  const std::string text = read_file(path);
  try {
    Setting lineage = parse_json(text);
    if (const std::int64_t version = lineage["format_version"].integer(); version > lineage_format_version) {
      throw InputError(fmt::format("it has format version {}, and this adanet reads up to {}; upgrade it", version,
                                   lineage_format_version));
    }
    for (const char* group : lineage_groups) {
      if (!lineage[group].is_map()) throw InputError(fmt::format("it has no `{}`", group));
    }
    return lineage;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", path.string(), error.what()));
  }
}

Condition parse_condition(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    for (const auto& [spelling, comparison] : spellings) {
      if (!text.substr(at).starts_with(spelling)) continue;
      const std::string_view rest = trim(text.substr(at + spelling.size()));
      if (rest.empty()) throw InputError(fmt::format("the condition {} has no value to compare with", in_quotes(text)));
      return {std::string(trim(text.substr(0, at))), comparison,
              spelling.ends_with("in ") ? split_at_commas(rest) : std::vector{std::string(rest)}};
    }
  }
  throw InputError(fmt::format("the condition {} must be like 'metric/auc>0.9' or 'user_defined/team in risk,fraud'",
                               in_quotes(text)));
}

const Setting& field_of(const Setting& lineage, std::string_view field) {
  const std::size_t slash = field.find('/');
  return slash == std::string_view::npos ? lineage[field] : lineage[field.substr(0, slash)][field.substr(slash + 1)];
}

RunList find_runs(const fs::path& folder, const RunQuery& query) {
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    throw InputError(folder.string() + " is not a folder");
  RunList list;
  collect(folder, folder, list);
  std::ranges::sort(list.skipped);
  check_fields(query, list.runs);
  for (const Condition& condition : query.conditions) check_values(condition, list.runs);
  for (const Condition& condition : query.conditions) {
    std::erase_if(list.runs, [&](const Setting& run) { return !passes(run, condition); });
  }
  std::ranges::sort(list.runs, {}, [](const Setting& run) { return std::string_view(run["run"].text()); });
  sort_runs(list.runs, query);
  list.count = list.runs.size();
  list.runs.erase(list.runs.begin(),
                  list.runs.begin() + static_cast<std::ptrdiff_t>(std::min(query.offset, list.count)));
  list.runs.resize(std::min(list.runs.size(), query.limit.value_or(list.count)));
  return list;
}

}  // namespace adanet
