#include "estimator/run_background.h"

#include <fmt/format.h>

#include "adanet/data/datasets/encoder.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/data/read/file_source.h"
#include "adanet/data/read/split_file.h"
#include "estimator/checkpoints/stored_sample.h"
#include "estimator/folder/stored_tables.h"
#include "estimator/lineage/lineage.h"
#include "estimator/spec/memory_table_name.h"
#include "subnetworks/members/row_sketch.h"

namespace adanet {
namespace {

Setting keys_of_training_table(const std::filesystem::path& path) {
  const std::optional<std::filesystem::path> run = run_folder_of(path);
  if (!run) throw InputError("a model file holds no training rows, and this one is in no run's folder");
  Setting keys = stored_spec(*run)["data"];
  const std::string table = keys["train"].to_string();
  if (is_memory_table(table)) throw InputError("the run's training table was in memory");
  if (!can_be_read_again(keys["train"])) throw InputError("the run's training table is no longer at " + table);
  return keys;
}

// The search has already told of whatever is odd in them.
Dataset training_rows(const std::filesystem::path& run, const DataSpec& data, const Schema& schema) {
  Notices told_already;
  Encoder encoder(schema);
  Table table = FileSource(data.train, data.train_labels)
                    .read(as_the_run_read(run, encoder.labelled_plan(data.format)), told_already);
  if (data.split) SplitFile(*data.split).keep(SplitFile::Part::train, table, told_already);
  drop_unusable_rows(table, schema, told_already);
  return {.features = encoder.features(table), .weights = read_weights(table, schema)};
}

}  // namespace

Background run_background(const std::filesystem::path& path, const Model& model, const ExplainEffort& effort,
                          std::string_view advice, Notices& notices) {
  try {
    const DataSpec data = resolve_data(keys_of_training_table(path));
    const Dataset rows = training_rows(run_folder_of(path).value_or(path), data, model.schema);
    // A search may hold out most of a table, but trains on more of it than this.
    constexpr double least_share_seen = 0.1;
    if (!model.training_row_sketch.empty() &&
        share_seen(model.training_row_sketch, rows.features, model.schema) < least_share_seen) {
      notices.push_back(
          fmt::format("the background is {}, which has few or none of the rows that the model trained on", data.train));
    } else if (compare_table_files(run_folder_of(path).value_or(path), {.data = data}) == TableFileState::changed) {
      notices.push_back(fmt::format("the background is {}, which has changed since the search", data.train));
    }
    return sample_background(rows, effort.background_rows);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("explaining needs a background of rows to compare with, but {}\n  {}", error.what(), advice));
  }
}

}  // namespace adanet
