#include "subnetworks/wrappers/resampled.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/base/shared_cache.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/read/file_source.h"
#include "adanet/data/split/subset.h"
#include "subnetworks/members/row_sketch.h"

namespace adanet {
namespace {

// A row that is drawn several times gets that weight. Copies of it would show each other their label in trees'
// target statistics.
Dataset bootstrap(const Dataset& data, std::span<const Row> rows, std::size_t draws, Random random) {
  std::vector<float> counts(rows.size());
  for (std::size_t draw = 0; draw < draws; ++draw) ++counts[random.below(rows.size())];
  std::vector<Row> drawn;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (counts[i] > 0) drawn.push_back(rows[i]);
  }
  std::erase(counts, 0.F);
  Dataset sample = subset(data, drawn);
  sample.weights.resize(drawn.size(), 1);
  std::ranges::transform(sample.weights, counts, sample.weights.begin(), std::multiplies());
  return sample;
}

}  // namespace

void ResampledOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("builder", builder, "What to train.").required();
  options.add("bootstrap", bootstrap, "Draw the rows with replacement.");
  options.add("subsample", subsample, "Draw this share of the rows.").above(0).at_most(1);
  options.add("file", file, "Take the rows from this table instead of the fold's training rows.");
  options.add("allow_overlap", allow_overlap,
              "Accept a file with rows that equal held-out ones, as when columns have few values.");
}

Problems ResampledOptions::check() const {
  if (file && builder.setting["type"] == Setting("resampled")) {
    return {"`file` would replace the rows that the inner `resampled` draws; give `file` to that one"};
  }
  return bootstrap || subsample || file ? Problems{} : Problems{"give `bootstrap`, `subsample` or `file`"};
}

Setting Resampled::hparams() const {
  Setting values = with_type("resampled", to_setting(options_));
  // Reports end up in the model file, which holds no paths.
  if (options_.file) values.entry("file") = std::filesystem::path(*options_.file).filename().string();
  return values;
}

double Resampled::job_bytes(const Problem& problem) const {
  return inner_->job_bytes(problem) + 2 * static_cast<double>(problem.data.features.flat().size_bytes());
}

const Dataset& Resampled::rows_of_file(const Problem& problem) const {
  const std::string path = options_.file.value_or("");
  return problem.cache->get<Dataset>(path, [&] {
    Notices unused;
    return read_dataset(FileSource(path), problem.schema, unused);
  });
}

void Resampled::check(const Problem& problem) const {
  inner_->check(problem);
  if (!options_.file) return;
  if (!problem.data.times.empty() || (!problem.data.groups.empty() && !problem.data.groups_are_copies)) {
    throw InputError(fmt::format("{}: rows from a `file` would not obey validation.group or validation.time", name()));
  }
  const Dataset& own = rows_of_file(problem);
  if (options_.allow_overlap || !problem.splits.has_heldout()) return;
  const double share =
      share_seen(own.features, gather_rows(problem.data.features, problem.splits.scored_rows()), problem.schema);
  if (share > tolerated_overlap) {
    throw InputError(
        fmt::format("{}: {} has {:.0f}% of the rows that are held out, so its scores would be too good; remove them, "
                    "or set `allow_overlap` if the rows only look alike",
                    name(), *options_.file, 100 * share));
  }
}

std::optional<Dataset> Resampled::training_rows(const BuildContext::Job& job) const {
  // The draw is from the file, or else from the inner builder's own rows, or else from the fold's.
  std::optional<Dataset> inner_rows;
  if (!options_.file) {
    BuildContext::Job inner_job = job;
    inner_job.random = job.random.fork("inner");
    inner_rows = inner_->training_rows(inner_job);
  }
  const Dataset& at_hand = inner_rows ? *inner_rows : job.problem.data;
  const Dataset& data = options_.file ? rows_of_file(job.problem) : at_hand;
  std::vector<Row> rows =
      options_.file || inner_rows ? row_range(0, data.rows()) : job.problem.splits.folds[job.fold].training;
  const auto count =
      static_cast<std::size_t>(std::ceil(options_.subsample.value_or(1) * static_cast<double>(rows.size())));
  Random random = job.random.fork("resampled");
  if (options_.bootstrap) return bootstrap(data, rows, count, random);
  random.shuffle(std::span(rows));
  rows.resize(count);
  std::ranges::sort(rows);
  return subset(data, rows);
}

}  // namespace adanet
