#include "estimator/problem/load_problem.h"

#include <fmt/format.h>

#include "adanet/base/error.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/data/datasets/labels.h"
#include "adanet/data/read/file_source.h"
#include "adanet/data/read/split_file.h"
#include "adanet/data/split/copies.h"
#include "adanet/machine/machine.h"
#include "adanet/system/files.h"
#include "adanet/text/text.h"
#include "estimator/problem/aims.h"
#include "estimator/problem/infer_schema.h"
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
  for (const auto& path : {table, labels}) {
    if (path && path != "-" && !std::filesystem::exists(*path)) open_input(*path);  // fail before any long read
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

class Loader {
 public:
  Loader(const Spec& spec, const Registry& registry, const Loading& loading)
      : spec_(spec),
        registry_(registry),
        loading_(loading),
        sources_(sources_for(spec, loading.tables)),
        head_type_(registry.make(spec.head)),
        targets_(head_type_->targets()) {
    if (loading.basis != nullptr) loaded_.basis = *loading.basis;
    if (spec.data.split) split_.emplace(*spec.data.split);
  }

  LoadedData load() {
    for (const auto& metric : spec_.metrics) problem().metrics.push_back(registry_.make(metric));
    tables_.push_back(loading_.basis == nullptr ? read_and_infer() : read_by_basis());
    problem().schema = basis().schema;
    problem().head = head_type_->make(problem().schema.targets);
    loading_.deadline.throw_if_passed();
    release_scratch();
    problem().data = Encoder(problem().schema).labelled(tables_.front());
    if (sources_.validation) add_validation_rows();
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

  Table read_and_infer() try {
    Table table = read_training_table(for_next_table(training_plan(spec_, targets_)));
    drop_unusable_rows(table, targets_, spec_.data.weight.value_or(""), loaded_.notices);
    basis().schema = infer_schema(table, spec_, targets_, loading_.deadline, basis().notices);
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
    Table table = read_training_table(for_next_table(std::move(plan)));
    if (!basis().columns.empty() && basis().columns != sorted_column_names(table))
      throw InputError(fmt::format("the columns of {} have changed", table.file));
    drop_unusable_rows(table, schema, loaded_.notices);
    return table;
  }

  Dataset encode(Encoder& encoder, const Table& table) {
    Dataset rows = encoder.labelled(table);
    for (const std::string& warning : encoder.warnings()) loaded_.notices.push_back(table.file + ": " + warning);
    // A few are to be expected of any two samples.
    if (const std::size_t copies = count_copies(problem().data, rows); 100 * copies >= rows.rows()) {
      loaded_.notices.push_back(fmt::format("{}: {} of its {} are also training rows, so its {} scores are too good",
                                            table.file, copies, counted(rows.rows(), "row"),
                                            tables_.empty() ? "test" : "held-out"));
    }
    return rows;
  }

  void add_validation_rows() {
    Encoder encoder(problem().schema);
    ReadingPlan plan = for_next_table(encoder.labelled_plan(spec_.data.format));
    if (spec_.validation.group) plan.columns[*spec_.validation.group] = Reading::text;
    if (spec_.validation.time) plan.columns.try_emplace(*spec_.validation.time, Reading::either);
    tables_.push_back(read_labelled_table(*sources_.validation, plan, problem().schema, loaded_.notices));
    const Dataset more = encode(encoder, tables_.back());
    Dataset& data = problem().data;
    data.features.append(more.features);
    data.labels.append(more.labels);
    data.weights.insert(data.weights.end(), more.weights.begin(), more.weights.end());
  }

  // A refit's last layer is not the one that such an ensembler's weights were fitted to.
  bool can_refit() const {
    return std::ranges::none_of(spec_.ensemblers,
                                [&](const auto& choice) { return registry_.make(choice)->needs_last_layer(); });
  }

  void divide_rows() {
    loading_.deadline.throw_if_passed();
    Dataset& data = problem().data;
    if (const auto& division = basis().division) {
      if (division->rows != data.rows()) throw InputError("the number of rows has changed");
      loaded_.validation = spec_.validation;
      data.groups = division->groups;
      data.groups_are_copies = division->groups_are_copies;
      data.times = division->times;
      problem().splits = division->splits;
      return;
    }
    const bool is_new = loading_.basis == nullptr;
    loaded_.validation = split_rows(spec_, tables_, {.joins_copies = is_new, .refits = is_new && can_refit()},
                                    problem(), basis().notices);
    basis().division = {data.rows(), data.groups, data.groups_are_copies, data.times, problem().splits};
  }

  /// Keeps what is still needed of the tables, and lets them go.
  void note_tables() {
    basis().columns = sorted_column_names(tables_.front());
    basis().skipped_lines.clear();
    loaded_.lines = std::exchange(tables_.front().lines, {});
    for (const Table& table : std::exchange(tables_, {})) {
      loaded_.lines.insert(loaded_.lines.end(), table.lines.begin(), table.lines.end());
      basis().skipped_lines.emplace_back(table.skipped_lines.begin(), table.skipped_lines.end());
    }
  }

  void read_test_rows() {
    try {
      Encoder encoder(problem().schema);
      ReadingPlan plan = encoder.labelled_plan(spec_.data.format);
      plan.deadline = loading_.deadline;
      loaded_.test = encode(encoder, read_test_table(plan));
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
  std::shared_ptr<const HeadType> head_type_;
  std::vector<TargetRequest> targets_;
  /// The training table, and then any validation table.
  std::vector<Table> tables_;
  LoadedData loaded_;
};

}  // namespace

LoadedData load_problem(const Spec& spec, const Registry& registry, const Loading& loading) {
  return Loader(spec, registry, loading).load();
}

Spec settled(Spec spec, const LoadedData& loaded) {
  spec.validation = loaded.validation;
  spec.head.setting = settle_head_type(spec.head.setting, loaded.problem.schema.targets);
  return spec;
}

}  // namespace adanet
