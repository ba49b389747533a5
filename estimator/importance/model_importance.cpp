#include "estimator/importance/model_importance.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "adanet/base/random.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/predict/predictor.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/spec/list_metric.h"
#include "heads/metrics/columns.h"

namespace adanet {
namespace {

/// More would change no ranking. A smaller table is shuffled several times, since each shuffle is partly luck.
constexpr std::size_t enough_rows = 20'000;
constexpr std::size_t most_shuffles = 20;
constexpr std::size_t rows_in_batch = 512;

Objective objective_for(const Model& model, const Dataset& data, const ImportanceRequest& request,
                        const Registry& registry, Notices& notices) {
  Schema schema = model.schema;
  schema.metric = request.metric.value_or(schema.metric.empty() ? average_loss_metric : schema.metric);
  auto metrics = Field<std::vector<Choice<MetricFunction>>>::read(schema.metrics);
  list_metric(schema.metric, registry, metrics);
  schema.metrics = Field<decltype(metrics)>::write(metrics);
  Notices left_out;
  const MetricFunctions functions = metrics_of(schema, registry, left_out);
  const std::shared_ptr<const Head> head = head_of(schema, registry);
  try {
    return {schema, head, functions, data};
  } catch (const InputError& error) {
    if (left_out.empty()) throw;
    if (request.metric) throw InputError(fmt::format("{}\n  Also, {}", error.what(), left_out.front()));
  }
  notices.push_back(fmt::format("{}. Importance is by {} instead", left_out.front(), average_loss_metric));
  schema.metric = average_loss_metric;
  return {schema, head, functions, data};
}

}  // namespace

Setting ModelImportance::described() const {
  Setting::List listed;
  for (const auto& [name, rise, standard_error] : columns)
    listed.emplace_back(Setting::Map{{"column", name}, {"importance", rise}, {"standard_error", standard_error}});
  return Setting::Map{{"metric", metric}, {"rows", rows}, {"columns", std::move(listed)}};
}

ModelImportance measure_importance(const Model& model, const Dataset& data, const ImportanceRequest& request,
                                   const Registry& registry, Notices& notices) {
  if (model.schema.image)
    throw InputError("importance is not measured for images, where no one pixel matters on its own");
  if (data.rows() < 2) throw InputError("shuffling a column needs a table of several rows");
  const Objective objective = objective_for(model, data, request, registry, notices);
  const Predictor predictor(model, {.adds_logits = true});
  const std::size_t first_logit = model.schema.prediction_width() + predictor.extras().size();
  const std::size_t logits = objective.head().logits_dimension();
  if (predictor.width() != first_logit + logits) throw InputError("the model's head does not suit its logits");
  const auto predict = [&](ConstView features) {
    return columns_of(predictor.predict(features), {first_logit, logits});
  };

  ShuffledLogits shuffled(model.schema, data);
  const std::size_t wanted = shuffled.most_rows(enough_rows);
  std::vector<Row> rows = sample_positions(data.rows(), wanted);
  Random random(request.seed);
  for (std::size_t shuffle = 0; shuffle < std::min(wanted / rows.size(), most_shuffles); ++shuffle) {
    // Each takes from the next, and so none from itself.
    random.shuffle(std::span(rows));
    std::vector<Row> donors = rows;
    std::ranges::rotate(donors, donors.begin() + 1);
    for (std::size_t first = 0; first < rows.size(); first += rows_in_batch) {
      const std::size_t count = std::min(rows_in_batch, rows.size() - first);
      shuffled.add(std::span(rows).subspan(first, count), std::span(donors).subspan(first, count), predict,
                   request.deadline);
    }
  }
  ModelImportance measured{objective.name(), shuffled.rank(objective, decisions_of(model.schema)), rows.size()};
  if (measured.columns.empty())
    throw InputError(objective.name() + " is not defined on these rows; choose another metric");
  return measured;
}

}  // namespace adanet
