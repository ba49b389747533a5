#include "host/importance.h"

#include <algorithm>

#include "adanet/data/datasets/encoder.h"
#include "estimator/importance/model_importance.h"
#include "estimator/spec/spec.h"
#include "host/interruptible.h"

namespace adanet::host {
namespace {

Model as_ordered(Model model, const Frame& frame, const SearchOrder& order) {
  Schema& schema = model.schema;
  if (const Setting& weight = order.spec["data"]["weight"]; !weight.is_null()) {
    schema.weight_column = weight.text();
    schema.weight_notation = {};
    schema.weight_magnitude = 1;
  } else if (std::ranges::count(frame.source().column_names(), schema.weight_column) == 0) {
    schema.weight_column.clear();
  }
  Setting::List metrics = schema.metrics.items();
  for (const MetricCallback& callback : order.callbacks.metrics) {
    if (std::ranges::count(metrics, with_type(callback.type)) == 0) metrics.push_back(with_type(callback.type));
  }
  schema.metrics = std::move(metrics);
  return model;
}

}  // namespace

FrameImportance measure_importance(const FittedModel& model, const Frame& frame, const SearchOrder& order,
                                   std::uint64_t seed, std::optional<std::size_t> threads,
                                   const std::function<void()>& now_and_then) {
  const Model ordered = as_ordered(model.model(), frame, order);
  std::atomic<bool> has_failed = false;
  CallbackGuard guard(has_failed);
  Registry registry = built_in_registry(plugins_of(order.spec));
  register_callbacks(order.callbacks, guard, registry);
  ImportanceRequest request{.seed = seed};
  if (const Setting& metric = order.spec["search"]["metric"]; !metric.is_null()) request.metric = metric.text();

  FrameImportance result;
  try {
    run_interruptibly(threads, now_and_then, [&](Deadline deadline) {
      request.deadline = deadline;
      const Dataset data = read_dataset(frame.source(), ordered.schema, result.warnings);
      result.described = adanet::measure_importance(ordered, data, request, registry, result.warnings).described();
    });
  } catch (...) {
    guard.rethrow_failure();
    throw;
  }
  return result;
}

}  // namespace adanet::host
