#include "subnetworks/minimize.h"

#include <algorithm>
#include <atomic>

#include "adanet/base/archive.h"
#include "adanet/base/parallel.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/executor.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/optimizers/descent.h"
#include "adanet/options/declare.h"
#include "subnetworks/job/frozen_inputs.h"
#include "subnetworks/job/job_resources.h"
#include "subnetworks/job/tensors.h"
#include "subnetworks/monotone/restraints.h"

namespace adanet {
namespace {

using Variables = std::vector<Descent::Variable>;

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

  void archive(Archive& state) { state.field("rows", rows_).field("random", random_).field("next", next_); }

 private:
  std::vector<Row> rows_;
  Random random_;
  std::size_t next_;
};

/// The buffers that one part of a batch goes through.
class Bench {
 public:
  Bench(const Dataset& data, const FrozenInputs& frozen, Value loss, std::size_t rows)
      : executor_(Executor::for_training(loss.graph(), loss.id(), rows, frozen.nodes)), loss_(loss.id()) {
    const auto feed = [&](std::optional<NodeId> input, ConstView source) {
      if (input) feeds_.push_back({*input, source, Matrix(rows, source.columns)});
    };
    feed(executor_.find_input(features_input), data.features);
    feed(executor_.find_input(labels_input), data.labels);
    feed(executor_.find_input(weights_input), as_column(data.weights));
    for (std::size_t i = 0; i < frozen.nodes.size(); ++i) feed(frozen.nodes[i], frozen.values[i]);
  }

  const Executor& executor() const { return executor_; }

  /// Leaves these rows' `share` of the batch's gradient in the executor, and returns that of its loss.
  double run(std::span<const Row> rows, float share, TrainingStep& training) {
    for (Feed& feed : feeds_) {
      gather_rows(feed.source, rows, feed.batch);
      executor_.bind(feed.input, feed.batch.view().slice(0, rows.size()));
    }
    executor_.forward(rows.size(), &training);
    executor_.backward(share);
    return share * executor_.value(loss_)(0, 0);
  }

 private:
  struct Feed {
    NodeId input;
    ConstView source;
    Matrix batch;
  };

  Executor executor_;
  NodeId loss_;
  std::vector<Feed> feeds_;
};

/// One part of each batch.
struct Shard {
  RowRange range;
  TrainingStep training;
  double loss = 0;
  /// For each trained parameter. The first shard's stay on its bench.
  std::vector<Floats> gradients;

  void archive(Archive& state) { state.field("random", training.random); }
};

// The number of shards follows from the batch alone, so the sums are the same on any number of threads.
std::vector<Shard> make_shards(const Random& random, std::size_t batch_size, const Minibatches& batches) {
  const std::size_t count = std::clamp<std::size_t>(batch_size / std::max<std::size_t>(batches.shard_rows, 1), 1, 16);
  std::vector<Shard> shards;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = batch_size * i / count;
    shards.push_back({{first, batch_size * (i + 1) / count - first},
                      {.random = random.fork("shard").fork(i), .rounds_products = batches.rounds_products}});
  }
  return shards;
}

// A thread takes shard after shard through one bench, which so stays in its cache. The first has a bench to itself,
// where hooks find its values and the optimizer the sums.
std::vector<Bench> make_benches(const TrainContext& context, const FrozenInputs& frozen, Value loss,
                                std::span<const Shard> shards) {
  std::vector<Bench> benches;
  while (benches.size() < std::min(shards.size(), 1 + thread_count())) {
    benches.emplace_back(context.problem().data, frozen, loss, shards.back().range.count);
  }
  return benches;
}

Variables variables_of(const Graph& graph, const Executor& executor) {
  Variables variables;
  for (const NodeId id : executor.trained_parameters()) {
    const Parameter& parameter = graph.parameter(id);
    variables.push_back({*parameter.values, executor.gradient(id).flat(), parameter.learning});
  }
  return variables;
}

/// A second set of values for the trained parameters.
class Snapshot {
 public:
  Snapshot() = default;
  explicit Snapshot(const Variables& variables) {
    for (const auto& variable : variables) values_.emplace_back(variable.values.begin(), variable.values.end());
  }

  void move_towards(const Variables& variables, float share) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      kernels::scale(1 - share, values_[i], values_[i]);
      kernels::add_scaled(share, variables[i].values, values_[i]);
    }
  }

  void swap_with(const Variables& variables) {
    for (std::size_t i = 0; i < values_.size(); ++i) std::ranges::swap_ranges(values_[i], variables[i].values);
  }

  void archive(Archive& state) { state.field("values", values_); }

 private:
  std::vector<Floats> values_;
};

class Minimize final : public TrainOp {
 public:
  Minimize(const TrainContext& context, Value loss, const Optimizer& optimizer, const Minibatches& batches)
      : context_(context),
        loss_(loss.id()),
        batch_(std::clamp<std::size_t>(batches.size, 1, context.fold().training.size())),
        rows_(context.fold().training, context.job().random.fork("rows")),
        frozen_(compute_frozen_inputs(context, loss)),
        shards_(make_shards(context.job().random, batch_.size(), batches)),
        benches_(make_benches(context, frozen_, loss, shards_)),
        variables_(variables_of(context.graph(), benches_.front().executor())),
        descent_(optimizer, variables_),
        restraints_(context.graph()),
        averaging_(batches.averaging) {
    for (Shard& shard : std::span(shards_).subspan(1)) {
      for (const auto& variable : variables_) shard.gradients.emplace_back(variable.values.size());
    }
    if (averaging_ > 0) average_.emplace(variables_);
    const Setting rule = Field<Optimizer>::write(optimizer);
    settings_ = {{"optimizer", rule["type"]}, {"learning_rate", rule["learning_rate"]}, {"batch_size", batch_.size()}};
  }

  double step(const Progress& progress) override {
    rows_.fill(batch_);
    const double loss = compute_gradients(progress.fraction);
    descent_.step(progress.fraction);
    restraints_.enforce();
    // Neighbouring steps differ little, so the average samples only some of them.
    constexpr std::int64_t interval = 4;
    if (average_ && progress.step % interval == 0) {
      const double window = averaging_ * static_cast<double>(progress.step);
      average_->move_towards(variables_, static_cast<float>(interval / (interval + window)));
    }
    return loss;
  }

  std::int64_t steps_per_epoch() const override {
    return static_cast<std::int64_t>((context_.fold().training.size() - 1) / batch_.size() + 1);
  }

  void save() override { saved_ = average_ ? *average_ : Snapshot(variables_); }

  void restore() override {
    saved_.swap_with(variables_);
    average_.reset();
  }

  std::optional<ConstView> heldout_logits() override {
    if (!average_) return std::nullopt;
    average_->swap_with(variables_);
    heldout_logits_ = context_.predict_heldout();
    average_->swap_with(variables_);
    return heldout_logits_;
  }

  std::vector<Tensor> tensors() const override { return tensors_of(benches_.front().executor(), loss_, context_); }

  bool archive(Archive& state) override {
    state.field("rows", rows_).field("descent", descent_).field("average", average_).field("saved", saved_);
    for (std::size_t i = 0; i < shards_.size(); ++i) state.field("shard_" + std::to_string(i), shards_[i]);
    return true;
  }

  Subnetwork freeze(const Subnetwork& built) override {
    if (average_) average_->swap_with(variables_);
    Subnetwork frozen = built;
    frozen.attributes.insert(frozen.attributes.end(), settings_.begin(), settings_.end());
    return frozen;
  }

 private:
  void run(Shard& shard, Bench& bench, double progress) const {
    const auto [first, count] = shard.range;
    shard.training.progress = progress;
    shard.loss = bench.run(std::span(batch_).subspan(first, count),
                           static_cast<float>(count) / static_cast<float>(batch_.size()), shard.training);
    const Executor& executor = bench.executor();
    for (std::size_t i = 0; i < shard.gradients.size(); ++i) {
      std::ranges::copy(executor.gradient(executor.trained_parameters()[i]).flat(), shard.gradients[i].begin());
    }
  }

  void add_up_gradients(std::size_t variable) const {
    const Executor& total = benches_.front().executor();
    for (const Shard& shard : std::span(shards_).subspan(1)) {
      kernels::add_scaled(1, shard.gradients[variable], total.gradient(total.trained_parameters()[variable]).flat());
    }
  }

  double compute_gradients(double progress) {
    if (shards_.size() == 1) {
      run(shards_.front(), benches_.front(), progress);
      return shards_.front().loss;
    }
    next_shard_ = 1;
    parallel_for(benches_.size(), [this, progress](std::size_t bench) {
      if (bench == 0) return run(shards_.front(), benches_.front(), progress);
      for (std::size_t i = next_shard_++; i < shards_.size(); i = next_shard_++)
        run(shards_[i], benches_[bench], progress);
    });
    parallel_for(variables_.size(), [this](std::size_t variable) { add_up_gradients(variable); });
    double loss = 0;
    for (const Shard& shard : shards_) loss += shard.loss;
    return loss;
  }

  TrainContext context_;
  NodeId loss_;
  std::vector<Row> batch_;
  RowStream rows_;
  FrozenInputs frozen_;
  std::vector<Shard> shards_;
  std::vector<Bench> benches_;
  std::atomic<std::size_t> next_shard_ = 0;
  Variables variables_;
  Descent descent_;
  Restraints restraints_;
  double averaging_;
  std::optional<Snapshot> average_;
  Snapshot saved_;
  Matrix heldout_logits_;
  /// For the report, and from there the run's lineage.
  Setting::Map settings_;
};

}  // namespace

TrainOpSpec minimize(const TrainContext& context, Value loss, const Optimizer& optimizer, const Minibatches& batches) {
  return {std::make_unique<Minimize>(context, loss, optimizer, batches), batches.stopping};
}

}  // namespace adanet
