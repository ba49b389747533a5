#include "estimator/refit/refit_spec.h"

#include <algorithm>
#include <cmath>

#include "adanet/options/declare.h"
#include "adanet/text/text.h"
#include "estimator/refit/parent_run.h"

namespace adanet {
namespace {

/// Of the search's time. With reading and mixing, a refit then stays within a third.
constexpr double share_of_time = 0.28;
// With fewer models to average, or fewer rows to fit the weights on, the error would rise by more than the time is
// worth.
constexpr double least_share_of_folds = 0.5;
constexpr double fewest_scored_rows = 2000;

void remove_keys(Setting& section, std::initializer_list<std::string_view> keys) {
  if (!section.is_map()) return;
  Setting::Map entries = section.entries();
  std::erase_if(entries, [&](const auto& entry) { return std::ranges::count(keys, entry.first) > 0; });
  section = std::move(entries);
}

// Leaving out some folds costs less than smaller ones would: each model still learns from as many rows.
void save_time_on_folds(const ParentRun& parent, Setting& validation) {
  const std::optional<double> folds = parse_number(validation["folds"].to_string());
  double seconds = 0;
  for (const ParentRun::Member& member : parent.members) seconds += member.has_weight ? member.seconds.value_or(0) : 0;
  if (!folds || seconds == 0) return;
  const double used = parse_number(validation["used_folds"].to_string()).value_or(*folds);
  const double affordable = std::floor(used * share_of_time * parent.training_seconds / seconds);
  const double needed =
      std::ceil(*folds * std::max(least_share_of_folds, fewest_scored_rows / static_cast<double>(parent.rows)));
  if (const double wanted = std::max(affordable, needed); wanted < used)
    validation.entry("used_folds") = static_cast<std::int64_t>(wanted);
}

}  // namespace

Setting refit_spec(const std::filesystem::path& parent) {
  const ParentRun run(parent);
  Setting spec = run.spec;
  spec.entry("generator") = with_type("refit", Setting::Map{{"file", parent.string()}});
  remove_keys(spec, {"debug"});
  remove_keys(spec.entry("data"), {"train", "train_labels", "test", "test_labels", "split"});
  remove_keys(spec.entry("search"),
              {"time_limit", "max_iterations", "patience", "replay", "strategies", "threads", "memory_limit"});
  Setting& validation = spec.entry("validation");
  // The new table may hold the old validation rows.
  if (!validation["file"].is_null()) validation.entry("holdout") = 0.2;
  remove_keys(validation, {"file", "labels"});
  save_time_on_folds(run, validation);
  return spec;
}

}  // namespace adanet
