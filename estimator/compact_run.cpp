#include "estimator/compact_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/parallel.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/data/read/file_source.h"
#include "adanet/data/read/split_file.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "adanet/text/text.h"
#include "estimator/checkpoints/stored_sample.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/iteration/describe.h"
#include "subnetworks/members/row_sketch.h"

namespace adanet {
namespace {

/// The most of the time that scoring the ensemble may take.
constexpr double share_for_testing = 0.15;

Dataset some_of(const Dataset& data, std::span<const Row> rows) {
  Labels labels = gather_labels(data, rows);
  return {gather_rows(data.features, rows), std::move(labels.values), std::move(labels.weights)};
}

/// The rows that taught the student, and the run's own as far as they can still be read.
struct SeenRows {
  Matrix rows;
  /// For a row that is truly new.
  double chance_of_a_repeat = 0;
  bool has_the_ensembles = false;
};

/// Reads the tables that a request names, or else its run does, as the model reads them.
class RunTables {
 public:
  RunTables(const CompactRequest& request, const Model& model, Deadline deadline, Notices& notices)
      : run_(request.model),
        spec_(stored_spec(request.model)),
        stored_(spec_["data"].is_map() ? spec_["data"] : Setting::Map()),
        given_(request.spec["data"]),
        model_(model),
        deadline_(deadline),
        notices_(notices) {
    if (given_.is_map() && given_["train"].is_null() && given_["test"].is_null())
      throw InputError("--set says how the files of --train and --test are written, but neither is given");
    if (!given_["train"].is_null() || can_be_read_again(stored_["train"])) return;
    const std::string absent = stored_["train"].is_text() ? ", and " + stored_["train"].text() + " cannot be read" : "";
    throw InputError(
        fmt::format("compacting needs rows like those that the model trained on{}; give them with --train", absent));
  }

  Matrix teaching_rows() {
    const bool are_given = !given_["train"].is_null();
    return rows_to_teach(model_, are_given ? read(with_given_keys(), features_plan(), notices_) : training_table(),
                         notices_);
  }

  /// There may be none.
  Dataset test_rows() {
    Encoder encoder(model_.schema);
    std::optional<Table> table = test_table(encoder.labelled_plan());
    if (!table) return {};
    drop_unusable_rows(*table, model_.schema, notices_);
    Dataset rows = encoder.labelled(*table);
    for (const std::string& warning : encoder.warnings()) notices_.push_back(table->file + ": " + warning);
    return rows;
  }

  SeenRows seen_rows(ConstView taught) const {
    SeenRows seen{Matrix(taught), share_repeated(taught)};
    if (!given_["train"].is_null() && can_be_read_again(stored_["train"])) {
      const Matrix own = Encoder(model_.schema).features(training_table());
      seen.rows.append(own);
      seen.chance_of_a_repeat = share_repeated(own);
    }
    if (const Setting& file = spec_["validation"]["file"]; can_be_read_again(file)) {
      Notices told_already;
      const Table table = read(FileSource(table_named(file)), resolve_data(stored_), features_plan(), told_already);
      seen.rows.append(Encoder(model_.schema).features(table));
    }
    seen.has_the_ensembles = covers_sketch(model_.training_row_sketch, seen.rows, model_.schema);
    return seen;
  }

 private:
  ReadingPlan features_plan() const { return Encoder(model_.schema).features_plan(); }

  /// The run's keys for how a file is written, under the request's. A file that is given takes no others of the run's.
  DataSpec with_given_keys() const {
    Setting::Map kept = stored_.entries();
    std::erase_if(kept, [](const auto& key) { return key.first == "split" || key.first.starts_with("test"); });
    Setting keys = std::move(kept);
    for (const auto& [key, value] : given_.is_map() ? given_.entries() : Setting::Map()) keys.entry(key) = value;
    return resolve_data(keys);
  }

  Table read(const DataSpec& data, ReadingPlan plan, Notices& notices) const {
    return read(FileSource(data.train), data, std::move(plan), notices);
  }

  Table read(const FileSource& file, const DataSpec& data, ReadingPlan plan, Notices& notices) const {
    plan.format = data.format;
    plan.deadline = deadline_;
    return file.read(plan, notices);
  }

  // The search has already told of whatever is odd in it.
  Table training_table() const {
    const DataSpec data = resolve_data(stored_);
    Notices told_already;
    Table table = read(data, as_the_run_read(run_, features_plan()), told_already);
    if (data.split) SplitFile(*data.split).keep(SplitFile::Part::train, table, told_already);
    return table;
  }

  std::optional<Table> test_table(const ReadingPlan& plan) const {
    const bool is_given = !given_["test"].is_null();
    if (is_given || can_be_read_again(stored_["test"])) {
      const DataSpec data = is_given ? with_given_keys() : resolve_data(stored_);
      return read(FileSource(data.test.value_or(""), data.test_labels), data, plan, notices_);
    }
    if (!can_be_read_again(stored_["split"]) || !can_be_read_again(stored_["train"])) return std::nullopt;
    const DataSpec data = resolve_data(stored_);
    Notices told_already;
    Table table = read(FileSource(data.train, data.train_labels), data, plan, told_already);
    SplitFile(stored_["split"].text()).keep(SplitFile::Part::test, table, told_already);
    return table;
  }

  std::filesystem::path run_;
  Setting spec_;
  Setting stored_;
  const Setting& given_;
  const Model& model_;
  Deadline deadline_;
  Notices& notices_;
};

/// The test rows that can score the ensemble and its student fairly. There may be none.
Dataset fair_part(Dataset test, const SeenRows& seen, const Model& ensemble, Notices& notices) {
  const std::vector<Row> unseen = unseen_rows(seen.rows, test.features);
  // Leaving out those that are equal by chance would leave only the rare kinds of row.
  const double least_new = 1 - seen.chance_of_a_repeat - tolerated_overlap;
  if (static_cast<double>(unseen.size()) < least_new * static_cast<double>(test.rows())) {
    notices.push_back(fmt::format("{} of the {} are also rows that a model learned from, and so are left out",
                                  test.rows() - unseen.size(), counted(test.rows(), "test row")));
    test = some_of(test, unseen);
  }
  if (seen.has_the_ensembles) return test;
  if (share_seen(ensemble.training_row_sketch, test.features, ensemble.schema) <= tolerated_overlap) return test;
  notices.emplace_back("the ensemble trained on rows that are just like the test rows, so they score neither model");
  return {};
}

Dataset affordable_part(Dataset test, const Model& ensemble, double seconds, Notices& notices) {
  constexpr double fewest_rows = 2000;
  const double affordable =
      std::max(fewest_rows, 1e6 * seconds * static_cast<double>(thread_count()) / estimate_time(ensemble).in_batch);
  if (affordable >= static_cast<double>(test.rows())) return test;
  std::vector<Row> rows(static_cast<std::size_t>(affordable));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<Row>(i * test.rows() / rows.size());
  notices.push_back(fmt::format("there is time to score only {} of the {}; `adanet evaluate` scores them all",
                                rows.size(), counted(test.rows(), "test row")));
  return some_of(test, rows);
}

}  // namespace

CompactedRun compact_run(const CompactRequest& request, const Registry& registry) {
  CompactedRun run{.ensemble = load_model(request.model)};
  const double limit = request.options.seconds;
  Matrix rows;
  Dataset test;
  try {
    const Deadline deadline = Deadline::in(limit - request.clock.seconds());
    RunTables tables(request, run.ensemble, deadline, run.notices);
    rows = tables.teaching_rows();
    test = tables.test_rows();
    if (test.rows() > 0) {
      const SeenRows seen = tables.seen_rows(rows);
      test = affordable_part(fair_part(std::move(test), seen, run.ensemble, run.notices), run.ensemble,
                             share_for_testing * limit, run.notices);
      const std::size_t repeats = test.rows() - unseen_rows(seen.rows, test.features).size();
      if (test.rows() > 0) run.tested = {test.rows(), repeats, seen.has_the_ensembles};
    }
  } catch (const OutOfTime&) {
    throw InputError(fmt::format("the time limit of {:g} s ran out while the data was being read; raise it", limit));
  }
  Notices told_already;
  if (run.tested) run.tested->ensemble_scores = describe(evaluate(run.ensemble, test, registry, run.notices));

  CompactOptions options = request.options;
  options.seconds = seconds_to_compact(limit, request.clock.seconds());
  run.compact = compact_or_refuse(run.ensemble, rows, options, run.notices);
  if (run.tested) run.tested->compact_scores = describe(evaluate(run.compact, test, registry, told_already));
  return run;
}

}  // namespace adanet
