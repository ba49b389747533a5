#include "subnetworks/auto/families/networks.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/learner_family.h"
#include "subnetworks/networks/dnn.h"

namespace adanet::automatic {
namespace {

// What a step costs on a nominal machine.
constexpr double seconds_to_start_a_step = 4e-6;
constexpr double seconds_per_weight_and_row = 4e-11;
constexpr double seconds_per_unit_and_row = 1.2e-9;
/// The optimizer's update of a weight costs as much as this many rows.
constexpr double rows_for_an_update = 20;
/// The sines and cosines behind one number's embedding cost as much as this many units.
constexpr double units_for_an_embedding = 20;
constexpr double inputs_for_a_category = 6;
/// Kernels work on at least this many outputs at a time.
constexpr std::size_t narrowest_layer = 4;

/// With more, numeric embeddings would make the first layer most of the cost.
constexpr std::size_t most_embedded_columns = 200;
constexpr int narrow_width = 64;
constexpr int usual_width = 128;

AdamW& optimizer_of(DnnOptions& options) { return std::get<AdamW>(options.training.optimizer); }

double seconds_per_step(const DnnOptions& options, const DataShape& data) {
  const auto numeric = static_cast<double>(data.numeric_columns);
  const int periodic = options.inputs.numeric_embedding.width;
  double width = numeric * (1 + periodic) + inputs_for_a_category * static_cast<double>(data.categorical_columns);
  double weights = 0;
  double units = width + (periodic > 0 ? units_for_an_embedding * numeric : 0);
  for (const int hidden : options.hidden) {
    weights += width * hidden;
    width = hidden;
    units += hidden;
  }
  weights += width * static_cast<double>(std::max(data.logits_dimension, narrowest_layer));
  const double rows = std::min<double>(options.training.batch_size, static_cast<double>(data.training_rows));
  return seconds_to_start_a_step + seconds_per_weight_and_row * weights * (rows + rows_for_an_update) +
         seconds_per_unit_and_row * units * rows;
}

double steps_per_epoch(const DnnOptions& options, const DataShape& data) {
  return std::max(1.0, static_cast<double>(data.training_rows) / options.training.batch_size);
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

/// A network that suits most tables.
DnnOptions general_network(const DataShape& data) {
  const int width = data.training_rows < few_training_rows ? narrow_width : usual_width;
  return {.name = "dnn",
          .hidden = {width, width, width},
          .activation = Activation::silu,
          .dropout = 0.08,
          .initialization = Initialization::scaled,
          .input_scale = true,
          .inputs = {.scaling = Scaling::quantile,
                     .numeric_embedding = {.width = data.numeric_columns > most_embedded_columns ? 0 : 3},
                     .category_embedding = {.width = 8}},
          .training = {.batch_size = batch_size_for(data.training_rows),
                       .optimizer = AdamW{.learning_rate = 0.1,
                                          .weight_decay = weight_decay_for(data.training_rows),
                                          .beta2 = 0.99,
                                          .schedule = {.curve = Schedule::Curve::linear, .warmup = 0.05}},
                       .averaging = 0.15}};
}

/// One that finds fine detail along single columns.
DnnOptions detailed_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "detailed_dnn";
  options.inputs.scaling = Scaling::clipped;
  options.inputs.numeric_embedding.sigma = 1;
  if (data.numeric_columns <= most_embedded_columns / 4) options.inputs.numeric_embedding.width = 6;
  return options;
}

/// One without numeric embeddings, which sees the numbers' own spacing, for smooth functions of many columns.
DnnOptions smooth_network(const DataShape& data) {
  DnnOptions options = general_network(data);
  options.name = "smooth_dnn";
  options.hidden = {usual_width, usual_width};
  options.inputs.scaling = Scaling::clipped;
  options.inputs.numeric_embedding.width = 0;
  return options;
}

/// One with next to no regularisation and a long run, for targets with little noise.
DnnOptions exact_network(const DataShape& data) {
  constexpr double epochs = 100;
  constexpr double fewest_steps = 3000;
  DnnOptions options = general_network(data);
  options.name = "exact_dnn";
  options.dropout = 0;
  options.inputs.scaling = Scaling::standard;
  options.inputs.numeric_embedding.width = 0;
  optimizer_of(options).learning_rate = 0.05;
  optimizer_of(options).weight_decay = 0.01;
  options.training.stopping.max_steps = std::llround(std::max(fewest_steps, epochs * steps_per_epoch(options, data)));
  return options;
}

/// Width is worth paying for only once there are steps enough to use it.
void widen(DnnOptions& options, const DataShape& data, double wanted_steps,
           const std::function<double()>& affordable_steps) {
  constexpr double ample_epochs = 100;
  constexpr double fewest_ample_steps = 2000;
  constexpr double most_ample_steps = 8000;
  const double ample = std::clamp(ample_epochs * steps_per_epoch(options, data), fewest_ample_steps, most_ample_steps);
  for (const int width : {256, 192, 128, 96}) {
    if (data.training_rows < few_training_rows && width > usual_width) continue;
    std::ranges::fill(options.hidden, width);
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

class Networks final : public LearnerFamily<Dnn, DnnOptions> {
 public:
  std::string_view type() const override { return "dnn"; }

  std::vector<Recipe> portfolio(const Standing& standing) const override {
    // On a noisy target, networks pass their best well before this many steps.
    constexpr std::int64_t steps_of_a_clean_target = 120;
    const auto& [data, best, share, affords, seed] = standing;
    const bool goes_first = data.logits_dimension >= many_logits;
    std::vector<Recipe> recipes{recipe(goes_first ? 0 : 20, general_network(data), best, data),
                                recipe(goes_first ? 1 : 60, smooth_network(data), best, data)};
    if (data.numeric_columns > 0) recipes.push_back(recipe(40, detailed_network(data), best, data));
    if (best != nullptr && best->report->best_steps >= steps_of_a_clean_target)
      recipes.push_back(recipe(80, exact_network(data), nullptr, data));
    return recipes;
  }

  std::shared_ptr<const Builder> replay(const Trial& rehearsal) const override {
    // Some of the run is left after the warm-up, even if the best step came within that.
    constexpr double longest_warmup = 0.9;
    DnnOptions options = options_of(rehearsal);
    Stopping& stopping = options.training.stopping;
    const double share =
        static_cast<double>(rehearsal.report->best_steps) / static_cast<double>(stopping.max_steps.value_or(1));
    stopping = rehearsal.stopping_at_best();
    // The first part of a straight fall is a straight fall too.
    Schedule& schedule = optimizer_of(options).schedule;
    schedule.final_factor = schedule.factor(std::max(share, schedule.warmup));
    schedule.warmup = std::min(schedule.warmup / share, longest_warmup);
    return make_replay(std::move(options));
  }

 private:
  void mutate(DnnOptions& options, const DataShape& data, Mutation& mutation) const override {
    constexpr std::size_t most_layers = 4;
    mutation.scale(optimizer_of(options).learning_rate, 3, 0.005, 0.2);
    mutation.scale(optimizer_of(options).weight_decay, 5, 0.002, 1);
    mutation.scale(options.inputs.numeric_embedding.sigma, 8, 0.05, 30);
    if (data.numeric_columns <= most_embedded_columns)
      mutation.redraw(options.inputs.numeric_embedding.width, {0, 3, 6});
    mutation.redraw(options.inputs.category_embedding.width, {0, 4, 8});
    mutation.redraw(options.inputs.scaling,
                    {Scaling::standard, Scaling::clipped, Scaling::robust, Scaling::quantile, Scaling::quantile});
    mutation.redraw(options.dropout, {0, 0.05, 0.1, 0.2, 0.35});
    mutation.redraw(options.activation, {Activation::silu, Activation::mish, Activation::relu, Activation::selu});
    mutation.redraw(options.input_scale, {true, true, false});
    std::size_t depth = options.hidden.size();
    mutation.redraw(depth, {std::max<std::size_t>(depth, 2) - 1, std::min(depth + 1, most_layers)});
    options.hidden.resize(depth, int{options.hidden.front()});
  }

  /// Sets the steps, and with time to spare the width. Without `like`, the options' `max_steps` are what is wanted.
  void fit_to_budget(DnnOptions& options, const Trial* like, const DataShape& data,
                     const JobBudget& budget) const override {
    // A narrow network that takes this many steps beats a wide one that cannot.
    constexpr double fewest_useful_steps = 600;
    constexpr int hurried_batch_size = 128;

    const double epoch = steps_per_epoch(options, data);
    const auto& asked = options.training.stopping.max_steps;
    double wanted = asked ? static_cast<double>(*asked) : first_steps(epoch);
    double slowness = 1;
    if (like != nullptr) {
      const DnnOptions theirs = options_of(*like);
      wanted = steps_after(*like, static_cast<double>(theirs.training.batch_size) / options.training.batch_size, epoch);
      if (like->seconds_per_step) slowness = *like->seconds_per_step / seconds_per_step(theirs, data);
    }
    const auto affordable = [&] { return budget.seconds / (slowness * seconds_per_step(options, data)); };
    if (like != nullptr && like->wanted_more()) widen(options, data, wanted, affordable);
    if (affordable() < std::min(wanted, fewest_useful_steps)) {
      std::ranges::fill(options.hidden, narrow_width);
      options.training.batch_size = std::min(options.training.batch_size, hurried_batch_size);
    }
    budget.limit(options.training.stopping, std::min(wanted, affordable()));
    schedule_checks(options.training, data);
  }
};

template const Family& the_family<Networks>();

double seconds_for_a_fair_network(const DataShape& data) {
  constexpr double fair_epochs = 10;
  constexpr double fewest_steps = 300;
  const DnnOptions options = general_network(data);
  return seconds_per_step(options, data) * std::max(fewest_steps, fair_epochs * steps_per_epoch(options, data));
}

}  // namespace adanet::automatic
