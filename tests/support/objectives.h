#pragma once

#include <functional>

#include "heads/objective/objective.h"
#include "subnetworks/problem.h"

namespace adanet::testing {

/// A user's metric, named `own`: the mean of a loss of each row.
class OwnMetric final : public MetricFunction {
 public:
  using RowLoss = std::function<double(const Examples&, std::size_t)>;

  explicit OwnMetric(RowLoss loss) : loss_(std::move(loss)) {}
  std::unique_ptr<Metric> start(const Schema& /*schema*/) const override {
    return mean_over_rows("own", Direction::lower, loss_);
  }

 private:
  RowLoss loss_;
};

inline void search_for(Problem& problem, const std::string& name, std::shared_ptr<const MetricFunction> function) {
  problem.schema.metric = name;
  problem.metrics = {std::move(function)};
  problem.objective = std::make_shared<Objective>(problem.schema, problem.head, problem.metrics, problem.data);
}

inline void search_for(Problem& problem, OwnMetric::RowLoss loss) {
  search_for(problem, "own", std::make_shared<OwnMetric>(std::move(loss)));
}

}  // namespace adanet::testing
