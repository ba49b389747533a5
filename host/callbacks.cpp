#include "host/callbacks.h"

#include "adanet/base/clock.h"
#include "adanet/base/denormals.h"
#include "adanet/registry/resolve.h"
#include "estimator/iteration/describe.h"
#include "heads/metric_function.h"
#include "subnetworks/generators/pool.h"

namespace adanet::host {
namespace {

/// Keeps every row, since the callback takes them all at once.
class CollectedMetric final : public Metric {
 public:
  CollectedMetric(const MetricCallback& callback, CallbackGuard& guard, const Schema& schema)
      : callback_(callback),
        guard_(guard),
        decoder_(schema),
        rows_{describe_targets(schema), grid_for(schema, Answer::decision), grid_for(schema, callback.wants)} {}

  void update(const Examples& batch) override {
    const std::vector<Target>& targets = decoder_.schema().targets;
    for (std::size_t row = 0; row < batch.rows(); ++row, ++rows_.labels.rows) {
      for (std::size_t k = 0; k < targets.size(); ++k)
        rows_.labels.values.push_back(targets[k].number_of(batch.labels(row, k)));
    }
    const std::size_t first_row = rows_.answers.rows;
    append_answers(decoder_, batch.predictions, callback_.wants, rows_.answers);
    if (callback_.wants == Answer::decision) take_classes(batch.decisions, first_row);
    rows_.weights.insert(rows_.weights.end(), batch.weights.begin(), batch.weights.end());
  }

  void merge(const Metric& other) override {
    const ScoredRows& theirs = dynamic_cast<const CollectedMetric&>(other).rows_;
    for (const auto grid : {&ScoredRows::labels, &ScoredRows::answers}) {
      std::ranges::copy((theirs.*grid).values, back_inserter((rows_.*grid).values));
      (rows_.*grid).rows += (theirs.*grid).rows;
    }
    std::ranges::copy(theirs.weights, back_inserter(rows_.weights));
  }

  Scores result() const override {
    Score score{.name = callback_.name, .better = callback_.better};
    guard_.call([&] { score.value = callback_.score(rows_); });
    return {score};
  }

 private:
  // The search tries other decisions than the schema's.
  void take_classes(ConstView decisions, std::size_t first_row) {
    const std::vector<Target>& targets = decoder_.schema().targets;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
      if (!targets[i % targets.size()].classes.empty())
        rows_.answers.values[first_row * targets.size() + i] = decisions.flat()[i];
    }
  }

  const MetricCallback& callback_;
  CallbackGuard& guard_;
  Decoder decoder_;
  ScoredRows rows_;
};

class HostMetric final : public MetricFunction {
 public:
  HostMetric(const MetricCallback& callback, CallbackGuard& guard) : callback_(callback), guard_(guard) {}

  std::unique_ptr<Metric> start(const Schema& schema) const override {
    return std::make_unique<CollectedMetric>(callback_, guard_, schema);
  }

 private:
  const MetricCallback& callback_;
  CallbackGuard& guard_;
};

class HostGenerator final : public Generator {
 public:
  HostGenerator(const GeneratorCallback& callback, CallbackGuard& guard, const Registry& registry)
      : callback_(callback), guard_(guard), registry_(registry) {}

  Builders generate(const GeneratorContext& context) const override {
    Setting::List reports;
    for (const Report& report : context.all_reports) reports.push_back(describe(report));
    Setting candidates;
    guard_.call([&] { candidates = callback_.generate(reports); });
    if (candidates.items().empty()) return {};
    return Pool(resolve<PoolOptions>(Setting::Map{{"candidates", candidates}}, registry_), registry_).generate(context);
  }

 private:
  const GeneratorCallback& callback_;
  CallbackGuard& guard_;
  const Registry& registry_;
};

}  // namespace

void CallbackGuard::call(const std::function<void()>& callback) {
  const std::scoped_lock lock(mutex_);
  if (failure_) throw Interrupted();
  try {
    const FlushDenormals as_usual(false);
    callback();
  } catch (...) {
    failure_ = std::current_exception();
    interrupt_ = true;
    throw Interrupted();
  }
}

void CallbackGuard::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

void register_callbacks(const Callbacks& callbacks, CallbackGuard& guard, Registry& registry) {
  constexpr const char* help = "A function of the calling program.";
  for (const MetricCallback& metric : callbacks.metrics)
    registry.add_made<MetricFunction>(metric.type, help, std::make_shared<HostMetric>(metric, guard));
  for (const GeneratorCallback& generator : callbacks.generators)
    registry.add_made<Generator>(generator.type, help, std::make_shared<HostGenerator>(generator, guard, registry));
}

}  // namespace adanet::host
