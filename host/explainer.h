#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "adanet/explain/explainer.h"
#include "host/fitted_model.h"

#pragma GCC visibility push(default)
namespace adanet::host {

/// Explains a model's predictions for frames. Any number of threads may use it at once. In its calls `now_and_then` may
/// throw to stop the work, and unset `threads` are the cores that this process may use.
class FrameExplainer {
 public:
  struct Order {
    /// A search's sample, a frame, or the path that the model was loaded from.
    std::variant<Background, Frame, std::filesystem::path> background;
    ExplainEffort effort;
    /// What to tell the user if that path leads to no training table.
    std::string advice;
  };
  FrameExplainer(const FittedModel& model, const Order& order, std::optional<std::size_t> threads,
                 const std::function<void()>& now_and_then);

  /// About the background.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// For each row and then each quantity, a row of its base and the contribution of each of the frame's `columns`.
  FittedModel::Prediction explain(const Frame& frame, std::vector<std::string> columns,
                                  const std::vector<Quantity>& quantities, std::optional<std::size_t> threads,
                                  const std::function<void()>& now_and_then) const;

 private:
  std::shared_ptr<const Explainer> explainer_;
  std::vector<std::string> warnings_;
};

}  // namespace adanet::host
#pragma GCC visibility pop
