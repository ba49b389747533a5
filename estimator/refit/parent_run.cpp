#include "estimator/refit/parent_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "estimator/folder/run_files.h"
#include "estimator/lineage/query.h"
#include "estimator/spec/spec_file.h"
#include "subnetworks/report.h"

namespace adanet {
namespace {

Setting read_json(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  try {
    return parse_json(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is damaged: {}", path.string(), error.what()));
  }
}

std::optional<double> seconds_of(const Setting& report) {
  const Setting& seconds = report["attributes"]["seconds"];
  return seconds.is_number() ? std::optional(seconds.number()) : std::nullopt;
}

ParentRun::Member member_of(const Setting& listed, const Setting::List& reports, const ParentRun& run) {
  const auto report = std::ranges::find_if(reports, [&](const Setting& each) {
    return each["name"] == listed["builder_name"] && each["iteration_number"] == listed["iteration_number"];
  });
  if (report == reports.end()) throw InputError("it has no report of " + listed["name"].to_string());
  const Setting& attributes = (*report)["attributes"];
  const Report ending{.stop_reason = attributes["stop_reason"].text()};
  const Origin own{.generator = run.spec["generator"],
                   .builder_name = listed["builder_name"].text(),
                   .iteration = static_cast<std::size_t>(listed["iteration_number"].integer()),
                   .rows = run.rows,
                   .steps = attributes["steps"].integer(),
                   .was_cut_short = ending.stopped_for(StopReason::deadline) || ending.stopped_for(StopReason::hook)};
  return {.builder_name = own.builder_name,
          .iteration = own.iteration,
          .has_weight = listed["weight"].number() != 0,
          .hparams = (*report)["hparams"],
          .origin = own.generator["type"] == "refit" ? Origin::read(attributes[Origin::key]) : own,
          .seconds = seconds_of(*report)};
}

}  // namespace

ParentRun::ParentRun(const std::filesystem::path& folder) {
  try {
    if (!std::filesystem::is_directory(folder)) throw InputError("it is not a run's folder");
    const Setting lineage = read_lineage(folder);
    rows = static_cast<std::size_t>(lineage["train_dataset"]["rows"].integer());
    spec = read_spec_file(folder / run_files::spec);
    if (!spec["validation"]["file"].is_null())
      rows += static_cast<std::size_t>(lineage["valid_dataset"]["rows"].integer());
    const Setting::List reports = read_json(folder / run_files::reports)["reports"].items();
    if (reports.empty()) throw InputError("it has trained nothing");
    for (const Setting& report : reports) training_seconds += seconds_of(report).value_or(0);
    std::size_t last = 0;
    while (std::filesystem::exists(folder / run_files::architecture(last + 1))) ++last;
    const Setting architecture = read_json(folder / run_files::architecture(last));
    for (const Setting& listed : architecture["subnetworks"].items())
      members.push_back(member_of(listed, reports, *this));
    if (std::ranges::none_of(members, &Member::has_weight)) throw InputError("its model has no members");
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot refit {}: {}", folder.string(), error.what()));
  }
}

}  // namespace adanet
