#include "subnetworks/auto/families/networks.h"

#include <algorithm>
#include <cmath>

#include "adanet/options/declare.h"

namespace adanet {
namespace {

constexpr double checks_in_a_job = 30;
constexpr std::size_t most_embedded_columns = 200;

AdamW& optimizer_of(DnnOptions& options) { return std::get<AdamW>(options.training.optimizer); }

double nominal_seconds_per_step(const DnnOptions& options, const DataShape& data) {
  const auto numeric = static_cast<double>(data.numeric_columns);
  const int periodic = options.inputs.numeric_embedding.width;
  double width = numeric * (1 + periodic) + 6 * static_cast<double>(data.categorical_columns);
  double weights = 0;
  double units = width + (periodic > 0 ? 20 * numeric : 0);
  for (const int hidden : options.hidden) {
    weights += width * hidden;
    width = hidden;
    units += hidden;
  }
  weights += width * static_cast<double>(std::max<std::size_t>(data.logits_dimension, 4));
  const double rows = std::min<double>(options.training.batch_size, static_cast<double>(data.training_rows));
  return 4e-6 + 4e-11 * weights * (rows + 20) + 1.2e-9 * units * rows;
}

double steps_per_epoch(const DnnOptions& options, const DataShape& data) {
  return std::max(1.0, static_cast<double>(data.training_rows) / options.training.batch_size);
}

// A network that peaked early should anneal soon after its peak. One that was still improving should go on far longer.
double steps_wanted(const DnnOptions& options, const Trial* like, const DataShape& data) {
  const double epoch = steps_per_epoch(options, data);
  if (like == nullptr) {
    const auto& asked = options.training.stopping.max_steps;
    return asked ? static_cast<double>(*asked) : std::clamp(40 * epoch, 500.0, std::max(2000.0, 5 * epoch));
  }
  const double batch_ratio = like->report->hparams["batch_size"].number() / options.training.batch_size;
  const double best = static_cast<double>(like->report->best_steps) * std::sqrt(batch_ratio);
  if (!like->wanted_more()) return std::max(2 * best, 200.0);
  return std::min(8 * best, std::max(400 * epoch, 8000.0));
}

}  // namespace

DnnOptions general_network(const DataShape& data) {
  int batch_size = 256;
  if (data.training_rows < 8000) batch_size = data.training_rows < 2000 ? 64 : 128;
  if (data.training_rows > 200'000) batch_size = 1024;
  const int width = data.training_rows < 2000 ? 64 : 128;
  const double weight_decay = std::clamp(std::round(1e4 / static_cast<double>(data.training_rows)) / 100, 0.02, 0.2);
  return {.name = "dnn",
          .hidden = {width, width, width},
          .activation = Activation::silu,
          .dropout = 0.08,
          .initialization = Initialization::scaled,
          .input_scale = true,
          .inputs = {.scaling = Scaling::quantile,
                     .numeric_embedding = {.width = data.numeric_columns > most_embedded_columns ? 0 : 3},
                     .category_embedding = {.width = 8}},
          .training = {.batch_size = batch_size,
                       .optimizer = AdamW{.learning_rate = 0.1,
                                          .weight_decay = weight_decay,
                                          .beta2 = 0.99,
                                          .schedule = {.curve = Schedule::Curve::linear, .warmup = 0.05}},
                       .averaging = 0.15}};
}

DnnOptions detailed_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "detailed_dnn";
  options.inputs.scaling = Scaling::clipped;
  options.inputs.numeric_embedding.sigma = 1;
  if (data.numeric_columns <= most_embedded_columns / 4) options.inputs.numeric_embedding.width = 6;
  return options;
}

DnnOptions smooth_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "smooth_dnn";
  options.hidden = {128, 128};
  options.inputs.scaling = Scaling::clipped;
  options.inputs.numeric_embedding.width = 0;
  return options;
}

DnnOptions exact_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "exact_dnn";
  options.dropout = 0;
  options.inputs.scaling = Scaling::standard;
  options.inputs.numeric_embedding.width = 0;
  optimizer_of(options).learning_rate = 0.05;
  optimizer_of(options).weight_decay = 0.01;
  options.training.stopping.max_steps = std::llround(std::max(3000.0, 100 * steps_per_epoch(options, data)));
  return options;
}

void mutate(DnnOptions& options, const DataShape& data, Mutation& mutation) {
  mutation.scale(optimizer_of(options).learning_rate, 3, 0.005, 0.2);
  mutation.scale(optimizer_of(options).weight_decay, 5, 0.002, 1);
  mutation.scale(options.inputs.numeric_embedding.sigma, 8, 0.05, 30);
  if (data.numeric_columns <= most_embedded_columns) mutation.redraw(options.inputs.numeric_embedding.width, {0, 3, 6});
  mutation.redraw(options.inputs.category_embedding.width, {0, 4, 8});
  mutation.redraw(options.inputs.scaling,
                  {Scaling::standard, Scaling::clipped, Scaling::robust, Scaling::quantile, Scaling::quantile});
  mutation.redraw(options.dropout, {0, 0.05, 0.1, 0.2, 0.35});
  mutation.redraw(options.activation, {Activation::silu, Activation::mish, Activation::relu, Activation::selu});
  mutation.redraw(options.input_scale, {true, true, false});
  std::size_t depth = options.hidden.size();
  mutation.redraw(depth, {std::max<std::size_t>(depth, 2) - 1, std::min<std::size_t>(depth + 1, 4)});
  options.hidden.resize(depth, int{options.hidden.front()});
}

void fit_to_effort(DnnOptions& options, const Trial* like, const DataShape& data, const Effort& effort) {
  double slowness = 1;
  if (like != nullptr && like->seconds_per_step) {
    slowness =
        *like->seconds_per_step / nominal_seconds_per_step(from_setting<DnnOptions>(like->report->hparams), data);
  }
  const auto affordable = [&] { return effort.seconds / (slowness * nominal_seconds_per_step(options, data)); };
  const double wanted = steps_wanted(options, like, data);

  // Width is worth paying for only once there are steps enough to use it.
  const double enough = std::min(wanted, std::clamp(100 * steps_per_epoch(options, data), 2000.0, 8000.0));
  if (like != nullptr && like->wanted_more()) {
    for (const int width : {256, 192, 128, 96}) {
      if (data.training_rows < 2000 && width > 128) continue;
      std::ranges::fill(options.hidden, width);
      if (affordable() >= enough) break;
    }
  }
  if (affordable() < std::min(wanted, 600.0)) {
    std::ranges::fill(options.hidden, 64);
    options.training.batch_size = std::min(options.training.batch_size, 128);
  }

  Stopping& stopping = options.training.stopping;
  effort.limit(stopping, std::min(wanted, affordable()));
  // A check predicts the held-out rows, at a third of the cost of training on as many.
  const double steps_per_check = static_cast<double>(data.heldout_rows) / options.training.batch_size / 3;
  const double interval =
      std::max({5.0, static_cast<double>(stopping.max_steps.value_or(0)) / checks_in_a_job, 12 * steps_per_check});
  stopping.check_every = std::llround(interval);
  stopping.patience =
      std::max<std::int64_t>(3, std::llround(0.3 * static_cast<double>(stopping.max_steps.value_or(0)) / interval));
}

void replay(DnnOptions& options, const Trial& rehearsal) {
  Stopping& stopping = options.training.stopping;
  const double share =
      static_cast<double>(rehearsal.report->best_steps) / static_cast<double>(stopping.max_steps.value_or(1));
  stop_at_best(stopping, rehearsal);
  // The first part of a straight fall is a straight fall too.
  Schedule& schedule = optimizer_of(options).schedule;
  schedule.final_factor = schedule.factor(std::max(share, schedule.warmup));
  schedule.warmup = std::min(schedule.warmup / share, 0.9);
}

double seconds_for_a_fair_network(const DataShape& data) {
  const DnnOptions options = general_network(data);
  return nominal_seconds_per_step(options, data) * std::max(300.0, 10 * steps_per_epoch(options, data));
}

}  // namespace adanet
