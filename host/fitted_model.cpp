#include "host/fitted_model.h"

#include <algorithm>
#include <unordered_map>

#include "adanet/base/denormals.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/export/export.h"
#include "adanet/machine/threads.h"
#include "adanet/model/model_file.h"
#include "adanet/predict/interval_predictor.h"
#include "adanet/predict/session_pool.h"
#include "adanet/stream/predict_source.h"
#include "estimator/compact/compact.h"
#include "host/interruptible.h"
#include "host/leaderboard.h"

namespace adanet::host {

struct PlacedEncoder {
  CellEncoder cells;
  /// Among the inputs.
  std::ptrdiff_t position = 0;
  bool is_plain = cells.is_plain();
};

namespace {

std::vector<std::string> inputs_of(const Schema& schema, std::optional<std::vector<std::string>> columns) {
  if (columns) {
    for (const Target& target : schema.targets) std::erase(*columns, target.name);
    return std::move(*columns);
  }
  if (schema.unnamed_columns > 0) return namings_of(schema).back();
  std::vector<std::string> names;
  for (const CellEncoder& encoder : cell_encoders(schema)) names.push_back(encoder.feature().name);
  return names;
}

/// Empty unless a number in each input is all that the model needs.
std::vector<PlacedEncoder> encoders_of_numbers(const Schema& schema, std::span<const std::string> inputs) {
  std::unordered_map<std::string_view, std::ptrdiff_t> positions;
  for (std::ptrdiff_t i = 0; i < std::ssize(inputs); ++i) positions.emplace(inputs[i], i);
  std::vector<PlacedEncoder> encoders;
  for (CellEncoder& cells : cell_encoders(schema)) {
    const auto found = positions.find(cells.feature().name);
    if (found == positions.end() || cells.feature().part != Part::whole) return {};
    encoders.push_back({std::move(cells), found->second});
  }
  return encoders;
}

/// False if a cell would be warned of.
template <class Number>
bool encode_row(std::span<const PlacedEncoder> encoders, const Number* row, std::ptrdiff_t stride,
                std::span<float> features) {
  for (std::size_t i = 0; i < encoders.size(); ++i) {
    const auto& [cells, position, is_plain] = encoders[i];
    const double number = row[position * stride];
    const bool widens = std::is_same_v<Number, float> && !is_plain;
    const CellEncoder::Found found = cells.encode(widens ? widened(number) : number, features.subspan(i, 1));
    if (found == CellEncoder::Found::unseen_category) return false;
    if (found == CellEncoder::Found::missing && !cells.feature().has_missing) return false;
  }
  return true;
}

/// `append` is given each batch's features, and adds its rows to the grid.
FittedModel::Prediction answer_in_batches(const Predictor& predictor, const Frame& frame, Grid grid,
                                          const std::function<void(ConstView, Grid&)>& append,
                                          std::optional<std::size_t> threads,
                                          const std::function<void()>& between_batches) {
  FittedModel::Prediction prediction{std::move(grid)};
  prediction.answers.values.reserve(frame.rows() * prediction.answers.columns);
  with_threads(threads_to_predict(frame.rows(), threads), [&] {
    const auto& source = frame.source();
    OpenSource open(predictor, source, {});
    open.for_each_batch([&](const Table& /*batch*/, ConstView features) {
      append(features, prediction.answers);
      const FlushDenormals as_usual(false);
      between_batches();
      return true;
    });
    prediction.warnings = open.notices();
  });
  return prediction;
}

Model with_labels(Model model, const Setting& labels) {
  if (!labels.is_null()) model.description.entry("labels") = labels;
  return model;
}

}  // namespace

struct FittedModel::Engine {
  Engine(Model trained, std::optional<std::vector<std::string>> names)
      : model(std::move(trained)), inputs(inputs_of(model.schema, std::move(names))) {}

  Model model;
  std::vector<std::string> inputs;
  Predictor predictor{model};
  SessionPool sessions{predictor};
  std::vector<PlacedEncoder> number_encoders = encoders_of_numbers(model.schema, inputs);
};

FittedModel::FittedModel(Model model, std::optional<std::vector<std::string>> inputs)
    : engine_(std::make_shared<Engine>(std::move(model), std::move(inputs))) {}

const Model& FittedModel::model() const { return engine_->model; }

const std::vector<std::string>& FittedModel::inputs() const { return engine_->inputs; }

bool FittedModel::is_positional() const { return model().schema.unnamed_columns > 0; }

Setting FittedModel::targets() const { return describe_targets(model().schema); }

Setting FittedModel::leaderboard() const { return host::leaderboard(model(), {}); }

FittedModel::Prediction FittedModel::predict(const Frame& frame, Answer answer, std::optional<std::size_t> threads,
                                             const std::function<void()>& between_batches) const {
  const Predictor& predictor = engine_->predictor;
  const auto append = [&](ConstView features, Grid& grid) {
    append_answers(predictor.decoder(), predictor.predict(features), answer, grid);
  };
  return answer_in_batches(predictor, frame, grid_for(predictor.schema(), answer), append, threads, between_batches);
}

FittedModel::Prediction FittedModel::predict_interval(const Frame& frame, double level,
                                                      std::optional<std::size_t> threads,
                                                      const std::function<void()>& between_batches) const {
  const Predictor& predictor = engine_->predictor;
  const IntervalPredictor intervals(model(), level);
  const auto append = [&](ConstView features, Grid& grid) {
    append_bounds(model().schema, intervals.targets(), intervals.predict(features, predictor.predict(features)), grid);
  };
  return answer_in_batches(predictor, frame, {.columns = 2 * intervals.targets().size()}, append, threads,
                           between_batches);
}

template <class Number>
std::optional<Grid> FittedModel::predict_quickly(NumberRows<Number> rows, Answer answer) const {
  const std::span<const PlacedEncoder> encoders = engine_->number_encoders;
  if (encoders.empty() || rows.columns != engine_->inputs.size() || rows.rows == 0) return std::nullopt;
  SessionPool::Loan loan(engine_->sessions);
  const View features = loan.session().features();
  if (rows.rows > features.rows) return std::nullopt;
  for (std::size_t i = 0; i < rows.rows; ++i) {
    const Number* const row = rows.first + static_cast<std::ptrdiff_t>(i) * rows.row_stride;
    if (!encode_row(encoders, row, rows.column_stride, features.row(i))) return std::nullopt;
  }
  Grid answers = grid_for(model().schema, answer);
  append_answers(engine_->predictor.decoder(), loan.session().outputs(rows.rows), answer, answers);
  return answers;
}

template std::optional<Grid> FittedModel::predict_quickly(NumberRows<float>, Answer) const;
template std::optional<Grid> FittedModel::predict_quickly(NumberRows<double>, Answer) const;

std::pair<FittedModel, std::vector<std::string>> FittedModel::compact(const Frame& frame, const Compacting& order,
                                                                      const std::function<void()>& now_and_then) const {
  const Stopwatch clock;
  Notices warnings;
  Model small;
  run_interruptibly(order.threads, now_and_then, [&](Deadline interruptible) {
    CompactOptions options{.seed = order.seed, .interruptible = interruptible};
    if (order.max_microseconds) options.limit = {*order.max_microseconds};
    const ReadingPlan plan = Encoder(model().schema).features_plan();
    const Matrix rows = rows_to_teach(model(), frame.source().read(plan, warnings), warnings);
    options.seconds = seconds_to_compact(order.seconds, clock.seconds());
    small = compact_or_refuse(model(), rows, options, warnings);
  });
  return {FittedModel(std::move(small), inputs()), std::move(warnings)};
}

Setting FittedModel::costs() const {
  const Microseconds times = estimate_time(model());
  return Setting::Map{{"bytes", serialize_model(model()).size()},
                      {"one_row_microseconds", times.alone},
                      {"predict_microseconds", times.in_batch}};
}

void FittedModel::save(const std::filesystem::path& path, const Setting& labels) const {
  save_model(with_labels(model(), labels), path);
}

void FittedModel::export_to(const std::filesystem::path& path, const OutputChoice& choice,
                            const Setting& labels) const {
  export_model(with_labels(choose_outputs(model(), choice), labels), path);
}

}  // namespace adanet::host
