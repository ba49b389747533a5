#include "subnetworks/minimize.h"

#include <algorithm>

#include "adanet/base/parallel.h"
#include "adanet/graph/executor.h"
#include "adanet/graph/predict.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/optimizers/descent.h"

namespace adanet {
namespace {

/// An endless stream of rows: one shuffle after another.
class RowStream {
 public:
  RowStream(std::vector<Row> rows, Random random) : rows_(std::move(rows)), random_(random), next_(rows_.size()) {}

  void fill(std::span<Row> batch) {
    for (Row& row : batch) {
      if (next_ == rows_.size()) next_ = 0;
      // Shuffling as the rows are drawn spreads the cost evenly over the steps.
      std::swap(rows_[next_], rows_[next_ + random_.below(rows_.size() - next_)]);
      row = rows_[next_++];
    }
  }

 private:
  std::vector<Row> rows_;
  Random random_;
  std::size_t next_;
};

/// Computes the gradient for one part of each batch.
class Shard {
 public:
  Shard(const Dataset& data, Value loss, RowRange range, Random random)
      : executor_(Executor::for_training(loss.graph(), loss.id(), range.count)),
        loss_(loss.id()),
        range_(range),
        training_{.random = random} {
    feed(features_input, data.features);
    feed(labels_input, data.labels);
    feed(weights_input, as_column(data.weights));
  }

  const Executor& executor() const { return executor_; }

  /// Leaves this shard's share of the batch's gradient in the executor, and of its loss in `loss()`.
  void run(std::span<const Row> batch, double progress) {
    for (Feed& input : feeds_) gather_rows(input.source, batch.subspan(range_.first, range_.count), input.batch);
    training_.progress = progress;
    executor_.forward(range_.count, &training_);
    share_ = static_cast<float>(range_.count) / static_cast<float>(batch.size());
    executor_.backward(share_);
  }

  double loss() const { return share_ * executor_.value(loss_)(0, 0); }

 private:
  struct Feed {
    ConstView source;
    Matrix batch;
  };

  void feed(const char* name, ConstView source) {
    if (const auto input = executor_.find_input(name)) {
      feeds_.push_back({source, Matrix(range_.count, source.columns)});
      executor_.bind(*input, feeds_.back().batch);
    }
  }

  Executor executor_;
  NodeId loss_;
  RowRange range_;
  TrainingStep training_;
  std::vector<Feed> feeds_;
  float share_ = 1;
};

// The number of shards follows from the batch alone, so the sums are the same on any number of threads.
std::vector<Shard> make_shards(const TrainContext& context, Value loss, std::size_t batch_size) {
  const std::size_t count = std::clamp<std::size_t>(batch_size / 512, 1, 16);
  std::vector<Shard> shards;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = batch_size * i / count;
    shards.emplace_back(context.problem().data, loss, RowRange{first, batch_size * (i + 1) / count - first},
                        context.job().random.fork("shard").fork(i));
  }
  return shards;
}

std::vector<Descent::Variable> variables_of(const Graph& graph, const Executor& executor) {
  std::vector<Descent::Variable> variables;
  for (const NodeId id : executor.trained_parameters()) {
    const Parameter& parameter = graph.parameter(id);
    variables.push_back({*parameter.values, executor.gradient(id).flat(), parameter.learning});
  }
  return variables;
}

class Minimize final : public TrainOp {
 public:
  Minimize(const TrainContext& context, Value loss, const Optimizer& optimizer, std::size_t batch_size)
      : batch_(std::clamp<std::size_t>(batch_size, 1, context.fold().training.size())),
        steps_per_epoch_(static_cast<std::int64_t>((context.fold().training.size() - 1) / batch_.size() + 1)),
        rows_(context.fold().training, context.job().random.fork("rows")),
        shards_(make_shards(context, loss, batch_.size())),
        variables_(variables_of(context.graph(), shards_.front().executor())),
        descent_(optimizer, variables_),
        saved_(variables_.size()) {}

  double step(const Progress& progress) override {
    rows_.fill(batch_);
    if (shards_.size() == 1) {
      shards_.front().run(batch_, progress.fraction);
    } else {
      parallel_for(shards_.size(), [&](std::size_t i) { shards_[i].run(batch_, progress.fraction); });
    }
    const Executor& total = shards_.front().executor();
    double loss = shards_.front().loss();
    for (const Shard& shard : std::span(shards_).subspan(1)) {
      loss += shard.loss();
      for (const NodeId id : total.trained_parameters()) {
        kernels::add_scaled(1, shard.executor().gradient(id).flat(), total.gradient(id).flat());
      }
    }
    descent_.step(progress.fraction);
    return loss;
  }

  std::int64_t steps_per_epoch() const override { return steps_per_epoch_; }

  void save() override {
    for (std::size_t i = 0; i < saved_.size(); ++i) {
      saved_[i].assign(variables_[i].values.begin(), variables_[i].values.end());
    }
  }

  void restore() override {
    for (std::size_t i = 0; i < saved_.size(); ++i) std::ranges::copy(saved_[i], variables_[i].values.begin());
  }

 private:
  std::vector<Row> batch_;
  std::int64_t steps_per_epoch_;
  RowStream rows_;
  std::vector<Shard> shards_;
  std::vector<Descent::Variable> variables_;
  Descent descent_;
  std::vector<std::vector<float>> saved_;
};

}  // namespace

TrainOpSpec minimize(const TrainContext& context, Value loss, const Optimizer& optimizer, const Minibatches& batches) {
  return {std::make_unique<Minimize>(context, loss, optimizer, batches.size), batches.stopping};
}

}  // namespace adanet
