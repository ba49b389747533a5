#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/optimizers/descent.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"

namespace adanet::testing {
namespace {

/// Checks where a parameter that starts at 1 is after each step with the given gradients.
void check_path(const Optimizer& optimizer, const std::vector<float>& gradients, const std::vector<double>& expected,
                Learning learning = {}) {
  on_each_instruction_set([&] {
    constexpr std::size_t size = 19;  // whole vectors and a remainder
    std::vector<float> values(size, 1);
    std::vector<float> gradient(size);
    Descent descent(optimizer, {{values, gradient, learning}});
    for (std::size_t step = 0; step < gradients.size(); ++step) {
      std::ranges::fill(gradient, gradients[step]);
      descent.step(static_cast<double>(step) / static_cast<double>(gradients.size()));
      BOOST_TEST(near(values, std::vector<double>(size, expected[step])));
    }
  });
}

std::vector<double> quarters(const Schedule& schedule) {
  return {schedule.factor(0), schedule.factor(0.25), schedule.factor(0.5), schedule.factor(0.75), schedule.factor(1)};
}

BOOST_AUTO_TEST_SUITE(optimizers)

BOOST_AUTO_TEST_CASE(sgd_steps_against_the_gradient) {
  check_path(Sgd{.learning_rate = 0.1}, {2, -1}, {0.8, 0.9});
  check_path(Sgd{.learning_rate = 0.1}, {2}, {0.4}, {.rate_factor = 3});
}

BOOST_AUTO_TEST_CASE(momentum_keeps_a_share_of_its_velocity) {
  // The velocities are 2 and 0.5 · 2 + 1 = 2. Nesterov steps by the gradient plus half of each: 3 and 2.
  check_path(Momentum{.learning_rate = 0.1, .momentum = 0.5}, {2, 1}, {0.8, 0.6});
  check_path(Momentum{.learning_rate = 0.1, .momentum = 0.5, .nesterov = true}, {2, 1}, {0.7, 0.5});
}

BOOST_AUTO_TEST_CASE(rmsprop_starts_its_mean_square_at_one) {
  // The mean squares are (1 + 49) / 2 = 25 and (25 + 25) / 2 = 25, and √(25 + 11) = 6.
  check_path(RmsProp{.learning_rate = 0.6, .decay = 0.5, .epsilon = 11}, {7, -5}, {0.3, 0.8});
}

BOOST_AUTO_TEST_CASE(adam_corrects_both_moments_for_their_start_at_zero) {
  // Corrected, the means are 2 and (0.5 + 2) / 0.75, and the mean squares 4 and (0.75 + 4) / 0.4375.
  const double first = 1 - 0.1 * 2 / (2 + 0.5);
  const double second = first - 0.1 * (2.5 / 0.75) / (std::sqrt(4.75 / 0.4375) + 0.5);
  check_path(Adam{.learning_rate = 0.1, .beta1 = 0.5, .beta2 = 0.75, .epsilon = 0.5}, {2, 4}, {first, second});
}

BOOST_AUTO_TEST_CASE(adamw_shrinks_only_parameters_that_decay) {
  const AdamW rule{.learning_rate = 0.1, .weight_decay = 2};
  check_path(rule, {5, 5}, {0.8 - 0.1, 0.7 * 0.8 - 0.1});
  check_path(rule, {5, 5}, {0.9, 0.8}, {.decays = false});
}

BOOST_AUTO_TEST_CASE(clipping_caps_the_norm_of_all_gradients_together) {
  const auto after_a_step = [](double clip_norm) {
    std::vector<float> values{0, 0};
    const std::vector<float> gradient{3, 4};
    Descent(Sgd{.learning_rate = 1, .clip_norm = clip_norm},
            {{std::span(values).first(1), std::span(gradient).first(1)},
             {std::span(values).last(1), std::span(gradient).last(1)}})
        .step(0);
    return values;
  };
  BOOST_TEST(near(after_a_step(1), {-0.6, -0.8}));
  BOOST_TEST(near(after_a_step(6), {-3, -4}));
}

BOOST_AUTO_TEST_CASE(schedules_follow_their_curves) {
  using enum Schedule::Curve;
  const double bend = 0.4 * std::sqrt(0.5);
  BOOST_TEST(near(quarters({constant}), {1, 1, 1, 1, 1}));
  BOOST_TEST(near(quarters({.curve = linear, .final_factor = 0.2}), {1, 0.8, 0.6, 0.4, 0.2}));
  BOOST_TEST(near(quarters({.curve = cosine, .final_factor = 0.2}), {1, 0.6 + bend, 0.6, 0.6 - bend, 0.2}));
  BOOST_TEST(near(quarters({.curve = exponential, .final_factor = 0.0625}), {1, 0.5, 0.25, 0.125, 0.0625}));
  BOOST_TEST(near(quarters({.curve = linear, .warmup = 0.5, .final_factor = 0.2}), {0.2, 0.6, 1, 0.6, 0.2}));
}

BOOST_AUTO_TEST_CASE(each_of_the_four_cycles_is_twice_as_long_as_the_last) {
  const Schedule schedule{.curve = Schedule::Curve::cycles, .final_factor = 0.1};
  for (const double end : {0, 1, 3, 7, 15}) BOOST_TEST(near(schedule.factor(end / 15), 0.1));
  BOOST_TEST(near(schedule.factor((std::pow(2, 2.5) - 1) / 15), 1));
}

BOOST_AUTO_TEST_CASE(the_schedule_scales_each_step) {
  check_path(Sgd{.learning_rate = 0.1, .schedule = {.curve = Schedule::Curve::linear, .final_factor = 0.5}}, {1, 1},
             {0.9, 0.825});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
