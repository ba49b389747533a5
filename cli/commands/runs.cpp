#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <iostream>
#include "adanet/options/json.h"
#include "adanet/text/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "estimator/lineage/query.h"

namespace adanet::cli {
namespace {

std::string cell(const Setting& value) {
  if (!value.is_list()) return brief(value);
  std::vector<std::string> items;
  for (const Setting& item : value.items()) items.push_back(brief(item));
  return fmt::format("{}", fmt::join(items, ", "));
}

void print_runs(const RunList& list, const RunQuery& query) {
  std::vector<std::string> fields{"run", "model/status", "metric/loss", "model/duration", "algorithm/network"};
  const auto show = [&](const std::string& field) {
    if (std::ranges::count(fields, field) == 0) fields.push_back(field);
  };
  show(query.sort);
  for (const Condition& condition : query.conditions) show(condition.field);

  TextTable rows{fields};
  for (const Setting& run : list.runs) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const std::string& field : fields) row.push_back(cell(field_of(run, field)));
  }
  if (!list.runs.empty()) print_table(rows, "");
  std::cout << (list.runs.size() < list.count ? fmt::format("{} of ", list.runs.size()) : "")
            << counted(list.count, "run") << '\n';
}

}  // namespace

void run_runs(const RunsArguments& arguments) {
  RunQuery query{
      .sort = arguments.sort, .descending = arguments.descending, .offset = arguments.offset, .limit = arguments.limit};
  for (const std::string& text : arguments.conditions) query.conditions.push_back(parse_condition(text));
  RunList list = find_runs(arguments.folder, query);
  for (const std::string& reason : list.skipped) warn("a run is skipped: " + reason);
  if (arguments.json) {
    std::cout << to_json(Setting::Map{{"count", list.count}, {"runs", std::move(list.runs)}});
  } else {
    print_runs(list, query);
  }
}

}  // namespace adanet::cli
