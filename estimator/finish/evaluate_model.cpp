#include "estimator/finish/evaluate_model.h"

#include <fmt/format.h>

#include "adanet/predict/predictor.h"
#include "adanet/text/text.h"
#include "heads/head_type.h"
#include "heads/metrics/columns.h"
#include "heads/scorer.h"

namespace adanet {

std::unique_ptr<Head> head_of(const Schema& schema, const Registry& registry) {
  if (schema.head.is_null()) return make_head(schema.targets);
  std::shared_ptr<const HeadType> type;
  try {
    type = registry.make(Choice<HeadType>{schema.head});
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("scoring needs the model's head; if a plugin has it, give --plugin ({})", error.what()));
  }
  const auto answers = [](const TargetRequest& request, const Target& target) {
    return request.task.value_or(target.task) == target.task;
  };
  if (!std::ranges::equal(type->targets(), schema.targets, answers)) {
    throw InputError("the model's head does not suit its targets");
  }
  return type->make(schema.targets);
}

MetricFunctions metrics_of(const Schema& schema, const Registry& registry, Notices& notices) {
  MetricFunctions functions;
  for (const Setting& choice : schema.metrics.items()) {
    const std::string& type = choice["type"].text();
    if (registry.find(MetricFunction::kind, type) == nullptr) {
      const char* why = type.starts_with("python:") ? "it is a Python function" : "give its library with --plugin";
      notices.push_back(fmt::format("the metric {} is left out; {}", in_quotes(type), why));
    } else {
      functions.push_back(registry.make(Choice<MetricFunction>{choice}));
    }
  }
  return functions;
}

Scores evaluate(const Model& model, const Dataset& data, const Registry& registry, Notices& notices) {
  const std::unique_ptr<Head> head = head_of(model.schema, registry);
  const MetricFunctions functions = metrics_of(model.schema, registry, notices);
  const Predictor predictor(model, {.adds_logits = true});
  const Matrix outputs = predictor.predict(data.features);
  const std::size_t first_logit = model.schema.prediction_width() + predictor.extras().size();
  const Matrix predictions = columns_of(outputs, {0, model.schema.prediction_width()});
  const Matrix logits = columns_of(outputs, {first_logit, outputs.columns() - first_logit});
  if (logits.columns() != head->logits_dimension()) throw InputError("the model's head does not suit its logits");
  const std::vector<Row> rows = row_range(0, data.rows());
  return Scorer(model.schema, *head, functions)
      .score({.logits = logits, .labels = data.labels, .weights = data.weights, .predictions = predictions},
             data.features, rows);
}

}  // namespace adanet
