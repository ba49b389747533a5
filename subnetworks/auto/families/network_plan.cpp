#include "subnetworks/auto/families/network_plan.h"

#include <algorithm>
#include <cmath>

namespace adanet::automatic {
namespace {

// What a step costs on a nominal machine.
constexpr double seconds_to_start_a_step = 4e-6;
constexpr double seconds_per_weight_and_row = 2.8e-11;
constexpr double seconds_per_unit_and_row = 1e-9;
/// The optimizer's update of a weight costs as much as this many rows.
constexpr double rows_for_an_update = 20;
/// The sines and cosines behind one number's embedding cost as much as this many units.
constexpr double units_for_an_embedding = 14;
constexpr double seconds_per_term = 2e-9;
constexpr double seconds_per_text = 1.5e-6;
constexpr double inputs_for_a_category = 6;
/// Kernels work on at least this many outputs at a time.
constexpr std::size_t narrowest_layer = 4;

double seconds_per_step(const NetworkPlan& plan, const DataShape& data) {
  const auto numeric = static_cast<double>(data.numbers_beside_terms());
  const int periodic = plan.inputs.numeric_embedding.width;
  double width = numeric * (1 + periodic) + inputs_for_a_category * static_cast<double>(data.categorical_columns);
  double weights = 0;
  double units = width + (periodic > 0 ? units_for_an_embedding * numeric / plan.members : 0);
  for (const int hidden : plan.hidden) {
    weights += width * hidden;
    width = hidden;
    units += hidden;
  }
  weights += width * static_cast<double>(std::max(data.logits_dimension, narrowest_layer));
  const double for_text =
      data.terms > 0 ? seconds_per_term * static_cast<double>(data.terms) + seconds_per_text * plan.training.batch_size
                     : 0;
  const double rows =
      plan.members * std::min<double>(plan.training.batch_size, static_cast<double>(data.training_rows));
  return seconds_to_start_a_step + for_text + seconds_per_weight_and_row * weights * (rows + rows_for_an_update) +
         seconds_per_unit_and_row * units * rows;
}

/// With nothing to go by: long enough to show whether it peaks early.
double first_steps(double epoch) {
  constexpr double usual_epochs = 40;
  constexpr double fewest_epochs = 5;
  constexpr double fewest_steps = 500;
  constexpr double most_steps = 2000;
  return std::clamp(usual_epochs * epoch, fewest_steps, std::max(most_steps, fewest_epochs * epoch));
}

// A network that peaked early should anneal soon after its peak. One that was still improving should go on far longer.
double steps_after(const Trial& like, double batch_ratio, double epoch) {
  constexpr double past_a_peak = 2;
  constexpr double fewest_steps = 200;
  constexpr double while_improving = 8;
  constexpr double most_epochs = 400;
  constexpr double most_steps = 8000;
  const double best = static_cast<double>(like.report->best_steps) * std::sqrt(batch_ratio);
  if (!like.wanted_more()) return std::max(past_a_peak * best, fewest_steps);
  return std::min(while_improving * best, std::max(most_epochs * epoch, most_steps));
}

/// Larger batches are faster for each row, but a small table needs many steps in each epoch.
int batch_size_for(std::size_t rows) {
  constexpr std::size_t modest_rows = 8000;
  constexpr std::size_t very_many_rows = 200'000;
  if (rows < modest_rows) return rows < few_training_rows ? 64 : 128;
  return rows > very_many_rows ? 1024 : 256;
}

/// It falls as the rows grow, as a prior's weight does.
double weight_decay_for(std::size_t rows) {
  constexpr double hundredths_for_one_row = 1e4;
  constexpr double least = 0.02;
  constexpr double most = 0.2;
  return std::clamp(std::round(hundredths_for_one_row / static_cast<double>(rows)) / 100, least, most);
}

/// Width is worth paying for only once there are steps enough to use it.
void widen(NetworkPlan& plan, const DataShape& data, double wanted_steps,
           const std::function<double()>& affordable_steps) {
  constexpr double ample_epochs = 100;
  constexpr double fewest_ample_steps = 2000;
  constexpr double most_ample_steps = 8000;
  const double ample = std::clamp(ample_epochs * steps_per_epoch(plan, data), fewest_ample_steps, most_ample_steps);
  for (const int width : {256, 192, 128, 96}) {
    if (data.training_rows < few_training_rows && width > usual_width) continue;
    std::ranges::fill(plan.hidden, width);
    if (affordable_steps() >= std::min(wanted_steps, ample)) break;
  }
}

void schedule_checks(NetworkTraining& training, const DataShape& data) {
  constexpr double checks_in_a_job = 30;
  constexpr double shortest_interval = 5;
  // Predicting a row costs a third of training on it, and checks may take a twelfth of the time that training does.
  constexpr double rows_predicted_for_one_trained = 3;
  constexpr double training_for_each_check = 12;
  // The rate is still high early on, so a run is given up only after this share of it has brought nothing.
  constexpr double patient_share = 0.3;
  constexpr std::int64_t fewest_patient_checks = 3;

  const auto steps = static_cast<double>(training.stopping.max_steps.value_or(0));
  const double steps_per_check =
      static_cast<double>(data.heldout_rows) / training.batch_size / rows_predicted_for_one_trained;
  const double interval =
      std::max({shortest_interval, steps / checks_in_a_job, training_for_each_check * steps_per_check});
  training.stopping.check_every = std::llround(interval);
  training.stopping.patience =
      std::max<std::int64_t>(fewest_patient_checks, std::llround(patient_share * steps / interval));
}

}  // namespace

NetworkPlan NetworkPlan::general(const DataShape& data) {
  const int width = data.training_rows < few_training_rows ? narrow_width : usual_width;
  return {.hidden = {width, width, width},
          .dropout = 0.08,
          .inputs = {.scaling = Scaling::quantile,
                     .numeric_embedding = {.width = data.numbers_beside_terms() > most_embedded_columns ? 0 : 3},
                     .category_embedding = {.width = 8}},
          .training = {.batch_size = batch_size_for(data.training_rows),
                       .optimizer = AdamW{.learning_rate = 0.1,
                                          .weight_decay = weight_decay_for(data.training_rows),
                                          .beta2 = 0.99,
                                          .schedule = {.curve = Schedule::Curve::linear, .warmup = 0.05}},
                       .averaging = 0.15}};
}

double steps_per_epoch(const NetworkPlan& plan, const DataShape& data) {
  return std::max(1.0, static_cast<double>(data.training_rows) / plan.training.batch_size);
}

double seconds_for_a_fair_network(const NetworkPlan& plan, const DataShape& data) {
  constexpr double fair_epochs = 10;
  constexpr double fewest_steps = 300;
  return seconds_per_step(plan, data) * std::max(fewest_steps, fair_epochs * steps_per_epoch(plan, data));
}

void mutate(NetworkPlan& plan, Mutation& mutation) {
  constexpr std::size_t most_layers = 4;
  mutation.scale(plan.optimizer().learning_rate, 3, 0.005, 0.2);
  mutation.scale(plan.optimizer().weight_decay, 5, 0.002, 1);
  mutation.scale(plan.inputs.numeric_embedding.sigma, 8, 0.05, 30);
  mutation.redraw(plan.inputs.numeric_embedding.width, {0, 3, 6});
  mutation.redraw(plan.inputs.numeric_embedding.pieces, {std::nullopt, std::nullopt, 24});
  mutation.redraw(plan.inputs.category_embedding.width, {0, 4, 8});
  mutation.redraw(plan.inputs.category_embedding.above_levels, {2, 8});
  mutation.redraw(plan.inputs.scaling,
                  {Scaling::standard, Scaling::clipped, Scaling::robust, Scaling::quantile, Scaling::quantile});
  mutation.redraw(plan.dropout, {0, 0.05, 0.1, 0.2, 0.35});
  mutation.redraw(plan.activation, {Activation::silu, Activation::mish, Activation::relu, Activation::selu});
  std::size_t depth = plan.hidden.size();
  mutation.redraw(depth, {std::max<std::size_t>(depth, 2) - 1, std::min(depth + 1, most_layers)});
  plan.hidden.resize(depth, int{plan.hidden.front()});
}

void fit_to_budget(NetworkPlan& plan, const Trial* like, const NetworkPlan& theirs, const DataShape& data,
                   const JobBudget& budget) {
  // A narrow network that takes this many steps beats a wide one that cannot.
  constexpr double fewest_useful_steps = 600;
  constexpr int hurried_batch_size = 128;

  if (data.numbers_beside_terms() > most_embedded_columns) plan.inputs.numeric_embedding.width = 0;
  // A parent that was in a hurry had small batches, which take longer for each row and fill only one thread.
  if (is_long(data)) plan.training.batch_size = batch_size_for(data.training_rows);
  const double epoch = steps_per_epoch(plan, data);
  const auto& asked = plan.training.stopping.max_steps;
  double wanted = asked ? static_cast<double>(*asked) : first_steps(epoch);
  double slowness = 1;
  if (like != nullptr) {
    wanted = steps_after(*like, static_cast<double>(theirs.training.batch_size) / plan.training.batch_size, epoch);
    if (like->seconds_per_step) slowness = *like->seconds_per_step / seconds_per_step(theirs, like->data);
  }
  // A batch has only two shards.
  constexpr double most_speedup = 1.6;
  const double seconds = budget.seconds * std::min(1.0, most_speedup / budget.speedup);
  const auto affordable = [&] { return seconds / (slowness * seconds_per_step(plan, data)); };
  if (like != nullptr && like->wanted_more()) widen(plan, data, wanted, affordable);
  if (affordable() < std::min(wanted, fewest_useful_steps)) {
    std::ranges::fill(plan.hidden, narrow_width);
    plan.training.batch_size = std::min(plan.training.batch_size, hurried_batch_size);
  }
  budget.limit(plan.training.stopping, std::min(wanted, affordable()));
  schedule_checks(plan.training, data);
}

void stop_at_best(NetworkPlan& plan, const Trial& rehearsal) {
  // Some of the run is left after the warm-up, even if the best step came within that.
  constexpr double longest_warmup = 0.9;
  Stopping& stopping = plan.training.stopping;
  const double share =
      static_cast<double>(rehearsal.report->best_steps) / static_cast<double>(stopping.max_steps.value_or(1));
  stopping = rehearsal.stopping_at_best();
  // The first part of a straight fall is a straight fall too.
  Schedule& schedule = plan.optimizer().schedule;
  schedule.final_factor = schedule.factor(std::max(share, schedule.warmup));
  schedule.warmup = std::min(schedule.warmup / share, longest_warmup);
}

}  // namespace adanet::automatic
