#include "estimator/problem/load_problem.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/data/files/table_files.h"
#include "adanet/data/read/file_source.h"
#include "adanet/data/read/split_file.h"
#include "adanet/data/split/copies.h"
#include "adanet/data/split/row_keys.h"
#include "adanet/machine/machine.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "estimator/problem/aims.h"
#include "estimator/problem/infer_schema.h"
#include "estimator/problem/table_room.h"
#include "estimator/problem/table_sample.h"
#include "estimator/problem/validation.h"
#include "estimator/spec/memory_table_name.h"
#include "heads/builtins.h"

namespace adanet {
namespace {

/// The given source, or else the spec's file. Null if there is neither.
std::shared_ptr<const TableSource> source_for(std::shared_ptr<const TableSource> given,
                                              const std::optional<std::string>& table,
                                              const std::optional<std::string>& labels) {
  if (given || !table) return given;
  if (is_memory_table(*table)) throw InputError("the search had a table in memory, which has to be given again");
  std::vector<std::string> paths = files_of(*table);
  if (labels) paths.push_back(*labels);
  for (const std::string& path : paths) {
    if (path != "-" && !std::filesystem::exists(path)) open_input(path);  // fail before any long read
  }
  return std::make_shared<FileSource>(*table, labels);
}

Tables sources_for(const Spec& spec, const Tables& given) {
  return {source_for(given.training, spec.data.train, spec.data.train_labels),
          source_for(given.validation, spec.validation.file, spec.validation.labels),
          source_for(given.test, spec.data.test, spec.data.test_labels)};
}

std::vector<std::string> sorted_column_names(const Table& table) {
  std::vector<std::string> names(table.columns.size());
  std::ranges::transform(table.columns, names.begin(), &Column::name);
  std::ranges::sort(names);
  return names;
}

bool has_dialect_keys(const FileFormat& format) {
  return format.skip_lines || format.header || format.encoding || format.separator != Separator::infer ||
         format.decimal != Decimal::infer;
}

Problem without_rows(const Schema& schema, const Spec& spec, const Registry& registry) {
  Problem problem{.schema = schema, .head = registry.make(spec.head)->make(schema.targets)};
  for (const auto& metric : spec.metrics) problem.metrics.push_back(registry.make(metric));
  return problem;
}

class Loader {
 public:
  Loader(const Spec& spec, const Registry& registry, const Loading& loading)
      : spec_(spec),
        registry_(registry),
        loading_(loading),
        sources_(sources_for(spec, loading.tables)),
        targets_(registry.make(spec.head)->targets()),
        room_(may_sample() ? TableRoom::for_training(spec.search.memory_limit) : TableRoom::all_that_is_left()) {
    if (loading.basis != nullptr) loaded_.basis = *loading.basis;
    if (spec.data.split) split_.emplace(*spec.data.split);
  }

  LoadedData load() {
    tables_.push_back(loading_.basis == nullptr ? read_what_fits() : read_by_basis());
    problem() = without_rows(basis().schema, spec_, registry_);
    loading_.deadline.throw_if_passed();
    release_scratch();
    if (sources_.validation) {
      encode_with_validation_rows();
    } else {
      encode_training_rows({});
    }
    divide_rows();
    set_aims(problem(), targets_, loaded_.notices);
    note_tables();
    release_scratch();
    std::ranges::copy(basis().notices, back_inserter(loaded_.notices));
    if (sources_.test || split_) read_test_rows();
    return std::move(loaded_);
  }

 private:
  Problem& problem() { return loaded_.problem; }
  RunBasis& basis() { return loaded_.basis; }

  /// What a stage has freed of a large table would otherwise add to the peak of the next.
  void release_scratch() const {
    constexpr std::size_t many_rows = 100'000;
    if ((tables_.empty() ? loaded_.lines.size() : tables_.front().rows()) > many_rows) release_free_memory();
  }

  /// `plan`, for the next of the training and validation tables.
  ReadingPlan for_next_table(ReadingPlan plan) const {
    plan.deadline = loading_.deadline;
    if (const auto& sample = loaded_.basis.sample; sample && tables_.empty())
      plan.sample.listed = sample->listed_lines();
    if (loading_.basis != nullptr && tables_.size() < loading_.basis->skipped_lines.size()) {
      const std::vector<std::size_t>& lines = loading_.basis->skipped_lines[tables_.size()];
      plan.skipped_lines.emplace(lines.begin(), lines.end());
    }
    return plan;
  }

  Table read_training_table(const ReadingPlan& plan) {
    Table table = sources_.training->read(plan, loaded_.notices);
    if (split_) split_->keep(SplitFile::Part::train, table, loaded_.notices);
    return table;
  }

  Table read_test_table(const ReadingPlan& plan) {
    if (!split_) return read_labelled_table(*sources_.test, plan, problem().schema, loaded_.notices);
    Notices told_already;
    Table table = sources_.training->read(plan, told_already);
    split_->keep(SplitFile::Part::test, table, told_already);
    drop_unusable_rows(table, problem().schema, loaded_.notices);
    return table;
  }

  /// For a table that is not sampled now, and so is refused if it would not fit.
  Table read_whole(ReadingPlan plan, const std::function<Table(const ReadingPlan&)>& read) {
    const TableRoom room = TableRoom::all_that_is_left();
    plan.watch = room.watch();
    Table table = read(plan);
    room.check(table, basis().schema);
    return table;
  }

  /// Rows that a second file matches or lists must all be read.
  bool may_sample() const { return !spec_.data.split && !spec_.data.train_labels; }

  Table read_what_fits() {
    for (std::optional<TooManyRows> excess;;) {
      try {
        ReadingPlan plan = for_next_table(training_plan(spec_, targets_));
        plan.watch = room_.watch(may_sample() && !excess ? loading_.seconds : HUGE_VAL);
        if (excess) plan.sample.share = excess->blind_share.value_or(1);
        Table table = read_and_infer(plan);
        if (excess) note_sample(table, *excess);
        return table;
      } catch (const TooManyRows& thrown) {
        if (!may_sample() || (excess && thrown.most_rows >= excess->most_rows)) throw;
        excess = thrown;
      }
      loaded_ = {};
      release_free_memory();
      if (excess->blind_share) continue;
      basis().sample =
          sample_table(*sources_.training, for_next_table(training_plan(spec_, targets_)), spec_, excess->most_rows);
    }
  }

  void note_sample(const Table& table, const TooManyRows& excess) {
    std::optional<RunBasis::Sample>& sample = basis().sample;
    if (!sample) sample = {table.rows() + table.unsampled_rows, PackedList(table.lines)};
    const bool lacks_memory = excess.lack == TooManyRows::Lack::memory;
    basis().notices.insert(
        basis().notices.begin(),
        fmt::format("{} {}, so the search uses a sample of {} of its {} rows{}; a new run with more {} would use more",
                    table.file, lacks_memory ? "does not fit in memory" : "would take too long to load", table.rows(),
                    sample->table_rows,
                    excess.blind_share ? ", drawn with no regard to their classes, groups or times" : "",
                    lacks_memory ? "memory" : "time"));
  }

  Table read_and_infer(const ReadingPlan& plan) try {
    Table table = read_training_table(plan);
    drop_unusable_rows(table, targets_, spec_.data.weight.value_or(""), loaded_.notices);
    basis().schema = infer_schema(table, spec_, targets_, loading_.deadline, basis().notices);
    room_.check(table, basis().schema);
    return table;
  } catch (const InputError& error) {
    const std::string metric = spec_.search.metric.value_or("");
    const std::string target = in_quotes(targets_.front().name);
    if (!loss_that_suits(metric) || std::string_view(error.what()).find(target) == std::string_view::npos) throw;
    throw InputError(fmt::format("{}\n  The metric {} needs {} to be a number.", error.what(), metric, target));
  }

  Table read_by_basis() {
    const Schema& schema = basis().schema;
    const auto is_met = [](const TargetRequest& request, const Target& target) {
      return request.name == target.name && request.task.value_or(target.task) == target.task;
    };
    if (!std::ranges::equal(targets_, schema.targets, is_met))
      throw InputError("head: its targets or their tasks have changed");
    ReadingPlan plan = training_plan(spec_, targets_);
    for (const auto& [name, reading] : Encoder(schema).labelled_plan().columns) {
      if (reading != Reading::numbers) plan.columns[name] = reading;
    }
    Table table = read_whole(for_next_table(std::move(plan)), std::bind_front(&Loader::read_training_table, this));
    if (!basis().columns.empty() && basis().columns != sorted_column_names(table))
      throw InputError(fmt::format("the columns of {} have changed", table.file));
    drop_unusable_rows(table, schema, loaded_.notices);
    return table;
  }

  void encode_training_rows(Matrix features) {
    Table& table = tables_.front();
    problem().data = Encoder(problem().schema).use_up(table, std::move(features));
    if (const auto& sample = basis().sample) weigh_sample(*sample, table.lines, problem().data);
  }

  Dataset encode(Encoder& encoder, Table& table, Matrix features = {}) {
    Dataset rows = encoder.use_up(table, std::move(features));
    for (const std::string& warning : encoder.warnings()) loaded_.notices.push_back(table.file + ": " + warning);
    // A few are to be expected of any two samples.
    if (const std::size_t copies = count_copies(problem().data, rows); 100 * copies >= rows.rows()) {
      loaded_.notices.push_back(fmt::format("{}: {} of its {} are also training rows, so its {} scores are too good",
                                            table.file, copies, counted(rows.rows(), "row"),
                                            tables_.empty() ? "test" : "held-out"));
    }
    return rows;
  }

  void encode_with_validation_rows() {
    Encoder encoder(problem().schema);
    ReadingPlan plan = for_next_table(encoder.labelled_plan(spec_.data.format));
    if (spec_.validation.group) plan.columns[*spec_.validation.group] = Reading::text;
    if (spec_.validation.time) plan.columns.try_emplace(*spec_.validation.time, Reading::either);
    if (spec_.validation.time) plan.held_columns.insert(*spec_.validation.time);
    tables_.push_back(read_whole(plan, [&](const ReadingPlan& watched) {
      return read_labelled_table(*sources_.validation, watched, problem().schema, loaded_.notices);
    }));
    const std::size_t training_rows = tables_.front().rows();
    Matrix features =
        Matrix::unset(training_rows + tables_.back().rows(), problem().schema.features.size(), Matrix::Pages::small);
    encode_training_rows({features.view().slice(0, training_rows), nullptr});
    Dataset more =
        encode(encoder, tables_.back(), {features.view().slice(training_rows, tables_.back().rows()), nullptr});
    Dataset& data = problem().data;
    if (!data.weights.empty()) more.weights.resize(more.rows(), 1);
    data.features = std::move(features);
    data.labels.append(more.labels);
    data.weights.insert(data.weights.end(), more.weights.begin(), more.weights.end());
  }

  // A refit's last layer is not the one that such an ensembler's weights were fitted to.
  bool can_refit() const {
    return std::ranges::none_of(spec_.ensemblers,
                                [&](const auto& choice) { return registry_.make(choice)->needs_last_layer(); });
  }

  std::vector<std::uint32_t> groups_in_tables() const {
    return spec_.validation.group ? group_numbers(tables_, *spec_.validation.group) : std::vector<std::uint32_t>();
  }

  void divide_rows() {
    loading_.deadline.throw_if_passed();
    Dataset& data = problem().data;
    if (const auto& division = basis().division) {
      if (division->rows != data.rows()) throw InputError("the number of rows has changed");
      loaded_.validation = spec_.validation;
      data.groups = division->groups.size() > 0 ? division->groups.unpack<std::uint32_t>() : groups_in_tables();
      data.groups_are_copies = division->groups_are_copies;
      data.times = division->times.unpack<std::uint32_t>();
      if (data.times.empty() && spec_.validation.time) data.times = time_ranks(tables_, *spec_.validation.time);
      problem().splits = division->splits();
      return;
    }
    const bool is_new = loading_.basis == nullptr;
    loaded_.validation =
        split_rows(spec_, tables_, {.is_new = is_new, .refits = is_new && can_refit()}, problem(), basis().notices);
    RunBasis::Division division{.rows = data.rows(), .groups_are_copies = data.groups_are_copies};
    if (data.groups != groups_in_tables()) division.groups = PackedList(data.groups);
    division.keep(problem().splits);
    basis().division = std::move(division);
  }

  /// Keeps what is still needed of the tables, and lets them go.
  void note_tables() {
    basis().columns = sorted_column_names(tables_.front());
    basis().skipped_lines.clear();
    std::vector<std::size_t> lines = std::exchange(tables_.front().lines, {});
    for (const Table& table : std::exchange(tables_, {})) {
      lines.insert(lines.end(), table.lines.begin(), table.lines.end());
      basis().skipped_lines.emplace_back(table.skipped_lines.begin(), table.skipped_lines.end());
    }
    loaded_.lines = PackedList(lines);
  }

  void read_test_rows() {
    try {
      Encoder encoder(problem().schema);
      ReadingPlan plan = encoder.labelled_plan(spec_.data.format);
      plan.deadline = loading_.deadline;
      Table table = read_whole(plan, std::bind_front(&Loader::read_test_table, this));
      loaded_.test = encode(encoder, table);
    } catch (const InputError& error) {
      if (split_ || !has_dialect_keys(spec_.data.format)) throw;
      throw InputError(
          fmt::format("{}\n  The data keys that say how a file is written apply to the test file too. If it is written "
                      "otherwise, leave it out and use `adanet evaluate`.",
                      error.what()));
    }
  }

  const Spec& spec_;
  const Registry& registry_;
  const Loading& loading_;
  Tables sources_;
  std::optional<SplitFile> split_;
  std::vector<TargetRequest> targets_;
  TableRoom room_;
  /// The training table, and then any validation table.
  std::vector<Table> tables_;
  LoadedData loaded_;
};

}  // namespace

LoadedData load_problem(const Spec& spec, const Registry& registry, const Loading& loading) {
  return Loader(spec, registry, loading).load();
}

Problem problem_on(Dataset rows, const RunBasis& basis, const Spec& spec, const Registry& registry) {
  Problem problem = without_rows(basis.schema, spec, registry);
  problem.data = std::move(rows);
  problem.splits = basis.division.value_or(RunBasis::Division()).splits();
  Notices told_already;
  set_aims(problem, registry.make(spec.head)->targets(), told_already);
  return problem;
}

Spec settled(Spec spec, const LoadedData& loaded) {
  spec.validation = loaded.validation;
  spec.head.setting = settle_head_type(spec.head.setting, loaded.problem.schema.targets);
  return spec;
}

}  // namespace adanet
