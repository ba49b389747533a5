#include "subnetworks/job/debug_hook.h"

#include <algorithm>
#include <cmath>

#include "adanet/debug/debugger.h"
#include "adanet/graph/op.h"
#include "subnetworks/builder.h"
#include "subnetworks/job/tensors.h"

namespace adanet {
namespace {

using debug::Watched;

bool is_relu(const Node& node) {
  if (!node.op || node.op->type() != "activate") return false;
  return node.op->attributes().get<std::string>("function") == "relu";
}

Watched watch(const Tensor& tensor, const std::string& prefix, const Graph& graph) {
  Watched watched{prefix + tensor.name, {tensor.values.rows, tensor.values.columns}, tensor.values.flat()};
  if (!tensor.node) return watched;
  const Node& node = graph.node(*tensor.node);
  watched.dimensions = node.shape.dimensions;
  if (node.shape.batched) watched.dimensions.insert(watched.dimensions.begin(), tensor.values.rows);
  watched.is_relu_output = is_relu(node);
  return watched;
}

class JobDebugger final : public Hook {
 public:
  JobDebugger(const debug::Debugger& debugger, const TrainContext& context)
      : recorder_(debugger, context.job().subnetwork, context.job().fold),
        eval_interval_(debugger.config().eval_interval),
        after_parameters_(nodes_after_parameters(context.graph())) {}

  void after_step(HookContext& job) override {
    observe(job, debug::Mode::train, job.loss, [&] { gather_training(job); });
    if (job.step % eval_interval_ != 0 || !std::isfinite(job.loss) || job.context.fold().heldout.empty()) return;
    const Scores scores = job.score_heldout();
    const double loss = find_score(scores, debug::heldout_loss_name).value;
    observe(job, debug::Mode::eval, loss, [&] { gather_evaluation(loss, scores); });
  }

  void archive(Archive& state) override { recorder_.archive(state); }

 private:
  template <class Gather>
  void observe(const HookContext& job, debug::Mode mode, double loss, const Gather& gather) {
    tensors_.clear();
    const auto tensors = [&]() -> std::span<const Watched> {
      if (tensors_.empty()) gather();
      return tensors_;
    };
    for (const auto& warning : recorder_.observe({mode, job.step - 1, loss, tensors})) job.context.warn(warning);
  }

  void gather_training(const HookContext& job) {
    const std::vector<Tensor> shown = job.op.tensors();
    const auto add = [&](Tensor::Role role, const std::string& prefix) {
      for (const Tensor& tensor : shown) {
        const bool is_input = role == Tensor::Role::activation && tensor.node &&
                              *tensor.node < after_parameters_.size() && !after_parameters_[*tensor.node];
        if (tensor.role == role && !is_input) tensors_.push_back(watch(tensor, prefix, job.context.graph()));
      }
    };
    numbers_ = {static_cast<float>(job.loss)};
    add(Tensor::Role::activation, debug::activation_prefix);
    tensors_.push_back({debug::loss_name, {}, numbers_});
    add(Tensor::Role::gradient, debug::gradient_prefix);
    add(Tensor::Role::parameter, "");
  }

  void gather_evaluation(double loss, const Scores& scores) {
    numbers_.resize(scores.size());
    const auto add = [&](const std::string& name, double value) {
      float& number = numbers_[tensors_.size()] = static_cast<float>(value);
      tensors_.push_back({name, {}, {&number, 1}});
    };
    add(debug::heldout_loss_name, loss);
    for (const Score& score : scores) {
      if (score.name != debug::heldout_loss_name) add(debug::metric_prefix + score.name, score.value);
    }
  }

  debug::Recorder recorder_;
  std::int64_t eval_interval_;
  std::vector<bool> after_parameters_;
  /// Of the present moment, once something has asked for them.
  std::vector<Watched> tensors_;
  std::vector<float> numbers_;
};

}  // namespace

DebugHook::DebugHook(const debug::Config& config, std::filesystem::path folder)
    : debugger_(std::make_unique<debug::Debugger>(config, std::move(folder))) {}

DebugHook::~DebugHook() = default;

void DebugHook::include(const std::string& collection, const std::string& pattern) {
  debugger_->include(collection, pattern);
}

std::unique_ptr<Hook> DebugHook::make(const TrainContext& context) const {
  return std::make_unique<JobDebugger>(*debugger_, context);
}

}  // namespace adanet
