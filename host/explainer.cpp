#include "host/explainer.h"

#include <algorithm>
#include <unordered_map>

#include "adanet/data/datasets/encoder.h"
#include "adanet/explain/explain_source.h"
#include "estimator/run_background.h"
#include "host/interruptible.h"

namespace adanet::host {
namespace {

Background background_of(const FrameExplainer::Order& order, const Model& model, Notices& warnings) {
  if (const auto* const frame = std::get_if<Frame>(&order.background))
    return read_background(frame->source(), {}, model.schema, order.effort, warnings);
  if (const auto* const path = std::get_if<std::filesystem::path>(&order.background))
    return run_background(*path, model, order.effort, order.advice, warnings);
  return std::get<Background>(order.background);
}

/// Where each of a frame's columns is among the explainer's, if it is one of them.
std::vector<std::optional<std::size_t>> positions_of(std::vector<std::string> names, const Explainer& explainer) {
  Encoder(explainer.predictor().schema()).features_plan().adopt_planned_names(names);
  std::unordered_map<std::string, std::optional<std::size_t>> known;
  for (const std::string& name : explainer.columns()) known.emplace(name, known.size());
  std::vector<std::optional<std::size_t>> positions;
  for (const std::string& name : names) positions.push_back(known[name]);
  return positions;
}

}  // namespace

FrameExplainer::FrameExplainer(const FittedModel& model, const Order& order, std::optional<std::size_t> threads,
                               const std::function<void()>& now_and_then) {
  run_interruptibly(threads, now_and_then, [&](Deadline deadline) {
    explainer_ = std::make_shared<const Explainer>(model.model(), background_of(order, model.model(), warnings_),
                                                   order.effort, deadline);
  });
}

FittedModel::Prediction FrameExplainer::explain(const Frame& frame, std::vector<std::string> columns,
                                                const std::vector<Quantity>& quantities,
                                                std::optional<std::size_t> threads,
                                                const std::function<void()>& now_and_then) const {
  const std::vector<std::optional<std::size_t>> positions = positions_of(std::move(columns), *explainer_);
  FittedModel::Prediction result{{.columns = 1 + positions.size()}};
  Grid& grid = result.answers;
  grid.values.reserve(frame.rows() * quantities.size() * grid.columns);
  const auto append = [&](const Table& /*batch*/, std::size_t /*row*/, std::span<const Explanation> explanations) {
    for (const Explanation& each : explanations) {
      grid.values.push_back(each.base);
      for (const auto& position : positions) grid.values.push_back(position ? each.contributions[*position] : 0);
      ++grid.rows;
    }
    return true;
  };
  run_interruptibly(threads, now_and_then, [&](Deadline deadline) {
    result.warnings = explain_source(*explainer_, frame.source(), {}, quantities, append, deadline);
  });
  return result;
}

}  // namespace adanet::host
