#include "subnetworks/subset/subset_builder.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>

#include "adanet/base/shared_cache.h"
#include "adanet/graph/ops.h"
#include "subnetworks/derived/derived_features.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/subset/screening.h"
#include "subnetworks/trees/builders.h"
#include "subnetworks/wrappers/other_table.h"

namespace adanet {
namespace {

// Jobs that screen alike share a small narrow table, and so whatever is cached for it.
OtherTable narrower_table(const BuildContext& context, const Screening& screening) {
  const Problem& wide = context.problem();
  const std::size_t fold = context.job().fold;
  const auto& kept = wide.cache->get<std::vector<std::int32_t>>(
      fmt::format("{} columns with {} false in fold {}", screening.most_columns, screening.false_columns, fold),
      [&] { return screen_columns(context, screening); });
  constexpr std::size_t most_shared_cells = 250'000;
  const auto make = [&] { return std::make_shared<const Problem>(with_columns(wide, kept, fold)); };
  const std::shared_ptr<const Problem> narrow =
      wide.data.rows() * kept.size() > most_shared_cells
          ? make()
          : wide.cache->get<std::shared_ptr<const Problem>>(
                fmt::format("columns {} in fold {}", fmt::join(kept, " "), fold), make);
  Setting::List names;
  for (const std::int32_t column : kept) names.emplace_back(wide.schema.features[column].name);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return {narrow, select_columns(context.features(), kept), {SubsetBuilder::kept_columns, std::move(names)}};
}

const Setting& inside(const char* wrapper, const Setting& hparams) {
  return hparams["type"] == Setting(wrapper) ? hparams["builder"] : hparams;
}

}  // namespace

void Subset::declare(OptionList& options) {
  options
      .add("rows", rows,
           "The most training rows. The sample keeps rare classes, whole groups and the latest rows. Unset: all.")
      .at_least(100);
  options.add("columns", columns, "The most columns, chosen by what each adds to those before it. Unset: all.")
      .at_least(1);
  options
      .add("false_columns", false_columns,
           "With `columns`: how strong the evidence for one must be, as the useless ones that may pass by chance.")
      .above(0);
}

void SubsetOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("builder", builder, "What to train.").required();
  subset.declare(options);
}

// The columns are not known until the train op has screened them.
Subnetwork SubsetBuilder::build(BuildContext& context) const {
  return options_.subset.columns ? trees::constant_subnetwork(context) : inner_->build(context);
}

TrainOpSpec SubsetBuilder::train_op(TrainContext& context) const {
  const Subset& subset = options_.subset;
  if (!subset.columns) return inner_->train_op(context);
  return train_op_on(narrower_table(context, {static_cast<std::size_t>(*subset.columns), subset.false_columns}),
                     context, *inner_);
}

Setting SubsetBuilder::hparams() const {
  Setting values = with_type(type, to_setting(options_));
  values.entry("builder") = inner_->hparams()["type"].is_null() ? options_.builder.setting : inner_->hparams();
  return values;
}

double SubsetBuilder::job_bytes(const Problem& problem) const {
  const std::optional<int>& columns = options_.subset.columns;
  if (!columns) return inner_->job_bytes(problem);
  Schema narrow = problem.schema;
  int seen = 0;
  std::erase_if(narrow.features,
                [&](const Feature& feature) { return feature.part != Part::term && ++seen > *columns; });
  const auto table_bytes = static_cast<double>(problem.data.rows() * narrow.features.size() * sizeof(float));
  Dataset any_rows{problem.data.features.alias(), problem.data.labels.alias()};
  const std::size_t fold = problem.splits.folds.size() - 1;
  return screening_bytes(problem) + table_bytes +
         inner_->job_bytes(problem.for_job(std::move(narrow), std::move(any_rows), fold, problem.splits.folds[fold]));
}

void SubsetBuilder::check(const Problem& problem) const {
  inner_->check(problem);
  require_obedient_start(*inner_, problem, {});
}

std::optional<std::size_t> SubsetBuilder::most_rows() const {
  const std::optional<int>& rows = options_.subset.rows;
  return rows ? std::min<std::size_t>(*rows, inner_->most_rows().value_or(SIZE_MAX)) : inner_->most_rows();
}

const Setting& without_subset(const Setting& hparams) { return inside(SubsetBuilder::type, hparams); }

const Setting& learner_of(const Setting& hparams) { return inside(DerivedFeatures::type, without_subset(hparams)); }

}  // namespace adanet
