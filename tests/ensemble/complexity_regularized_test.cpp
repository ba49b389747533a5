#include <boost/test/unit_test.hpp>
#include <cmath>

#include "ensemble/complexity_regularized.h"
#include "ensemble/mixing_loss.h"
#include "heads/tasks/regression.h"
#include "tests/ensemble/members.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

struct Mixing {
  std::unique_ptr<Head> head = make_head(Target());
  std::vector<Member> members;
  Labels labels;
  std::vector<RowRange> rows;
  FrozenEnsemble previous;

  MixingTask task() const { return {*head, members, labels, rows, previous}; }
  Mixture shaped_fit(const ComplexityRegularizedOptions& options) const {
    return ComplexityRegularized(options).fit(task());
  }
  Coefficients fit(const ComplexityRegularizedOptions& options) const {
    const Mixture mixture = shaped_fit(options);
    return {strengths(mixture), mixture.bias};
  }
  double penalty(const ComplexityRegularizedOptions& options) const {
    return ComplexityRegularized(options).penalty(task(), shaped_fit(options));
  }
};

/// Three orthogonal members of mean 0 and mean square 1, and y = 2a + 0.3b − c + 5. Each weight then has a closed
/// form: its coefficient, moved towards zero by half its penalty.
struct Orthogonal : Mixing {
  Orthogonal() {
    members = {member("a", {{1}, {1}, {-1}, {-1}}, 1), member("b", {{1}, {-1}, {1}, {-1}}, 4),
               member("c", {{1}, {-1}, {-1}, {1}}, 0)};
    labels.values = {{6.3F}, {7.7F}, {4.3F}, {1.7F}};
    rows = {{0, 4}};
  }
};

/// Noisy views of one signal, as real members are, with weighted rows in two ranges. The last member is only noise.
struct Correlated : Mixing {
  static constexpr std::size_t count = 2500;

  explicit Correlated(std::size_t classes) {
    if (classes > 0)
      head = make_head(
          {.task = classes == 2 ? Task::binary : Task::multiclass, .classes = std::vector<std::string>(classes)});
    Random random(classes);
    const std::size_t width = head->logits_dimension();
    const Matrix signal = random_matrix(count, width, random, -2, 2);
    labels.values = Matrix(count, 1);
    for (std::size_t row = 0; row < count; ++row) {
      std::vector<double> noisy = doubles(signal.row(row));
      for (double& value : noisy) value += 1.5 * random.normal();
      noisy[0] += 0.5;
      if (classes == 2) noisy.insert(noisy.begin(), 0);
      labels.values(row, 0) = classes == 0 ? static_cast<float>(noisy[0])
                                           : static_cast<float>(std::ranges::max_element(noisy) - noisy.begin());
      labels.weights.push_back(static_cast<float>(random.uniform(0, 3)));
    }
    for (const float share : {1.F, 0.9F, 0.8F, -0.5F, 0.F}) {
      Matrix outputs = random_matrix(count, width, random, -0.3, 0.3);
      for (std::size_t i = 0; i < signal.flat().size(); ++i) outputs.flat()[i] += share * signal.flat()[i];
      members.push_back(member(std::to_string(members.size()), outputs, static_cast<double>(members.size())));
    }
    rows = {{0, 100}, {300, count - 300}};
  }

  /// The slope of the mean loss by each weight and then each bias, by a plain loop in double precision.
  std::vector<double> plain_gradient(const Coefficients& mixture) const {
    const std::size_t width = head->logits_dimension();
    std::vector<double> gradient(members.size() + width);
    double total_weight = 0;
    for (const RowRange range : rows) {
      for (std::size_t row = range.first; row < range.first + range.count; ++row) {
        const std::vector<double> slopes = slopes_of_row(mixture, row);
        total_weight += labels.weights[row];
        for (std::size_t k = 0; k < width; ++k) {
          for (std::size_t j = 0; j < members.size(); ++j)
            gradient[j] += labels.weights[row] * slopes[k] * members[j]->outputs(row, k);
          gradient[members.size() + k] += labels.weights[row] * slopes[k];
        }
      }
    }
    for (double& slope : gradient) slope /= total_weight;
    return gradient;
  }

  std::vector<double> slopes_of_row(const Coefficients& mixture, std::size_t row) const {
    std::vector<double> z = mixture.bias;
    for (std::size_t k = 0; k < z.size(); ++k) {
      for (std::size_t j = 0; j < members.size(); ++j) z[k] += mixture.weights[j] * members[j]->outputs(row, k);
    }
    const double label = labels.values(row, 0);
    if (dynamic_cast<const RegressionHead*>(head.get()) != nullptr) return {2 * (z[0] - label)};
    if (z.size() == 1) return {1 / (1 + std::exp(-z[0])) - label};
    double sum = 0;
    for (double& value : z) sum += value = std::exp(value);
    for (double& value : z) value /= sum;
    z[static_cast<std::size_t>(label)] -= 1;
    return z;
  }
};

void check_optimality(const Correlated& mixing, const ComplexityRegularizedOptions& options) {
  constexpr double tolerance = 1e-4;
  const Coefficients mixture = mixing.fit(options);
  const std::vector<double> gradient = mixing.plain_gradient(mixture);
  for (std::size_t j = 0; j < mixture.weights.size(); ++j) {
    const double price = options.lambda * mixing.members[j]->complexity + options.beta;
    const double weight = mixture.weights[j];
    if (weight == 0) {
      BOOST_TEST((options.nonnegative.value_or(true) ? -gradient[j] : std::abs(gradient[j])) <= price + tolerance);
    } else {
      BOOST_CHECK(weight > 0 || !options.nonnegative.value_or(true));
      BOOST_TEST(near(gradient[j], -std::copysign(price, weight), tolerance));
    }
  }
  BOOST_TEST(
      near(std::span(gradient).subspan(mixture.weights.size()), std::vector<double>(mixture.bias.size()), tolerance));
}

BOOST_AUTO_TEST_SUITE(complexity_regularized)

BOOST_FIXTURE_TEST_CASE(the_penalty_at_the_start_weights_does_not_grow_with_the_members, Mixing) {
  members = {member("first", {}, 2)};
  for (const char* name : {"second", "third", "fourth"}) {
    members.push_back(member(name, {}, 2));
    BOOST_TEST(near(penalty({.lambda = 0.1, .learn = false}), 0.2));
  }
  BOOST_TEST(near(penalty({.lambda = 0.1, .beta = 0.01, .learn = false}), 0.21));
}

BOOST_FIXTURE_TEST_CASE(a_warm_start_keeps_the_weights_of_earlier_members, Mixing) {
  members = {member("c", {}, 2), member("d", {}, 2)};
  previous = {.members = members, .mixture = {{1, 1}}};
  members.insert(members.end(), {member("a", {}, 2), member("b", {}, 2)});
  BOOST_TEST(near(fit({.learn = false, .warm_start = true}).weights, {1, 1, 0.25, 0.25}));
  BOOST_TEST(near(penalty({.lambda = 0.1, .learn = false, .warm_start = true}), 0.5));
  BOOST_TEST(near(fit({.learn = false}).weights, {0.25, 0.25, 0.25, 0.25}));
}

BOOST_FIXTURE_TEST_CASE(with_no_penalty_the_weights_are_least_squares, Orthogonal) {
  const Coefficients mixture = fit({.nonnegative = false, .use_bias = true});
  BOOST_TEST(near(mixture.weights, {2, 0.3, -1}, 1e-4));
  BOOST_TEST(near(mixture.bias, {5}, 1e-4));
  BOOST_TEST(fit({}).bias.empty());
}

BOOST_FIXTURE_TEST_CASE(a_weight_that_would_be_negative_is_exactly_zero, Orthogonal) {
  const Coefficients mixture = fit({.use_bias = true});
  BOOST_TEST(near(mixture.weights, {2, 0.3, 0}, 1e-4));
  BOOST_TEST(mixture.weights[2] == 0);
}

BOOST_FIXTURE_TEST_CASE(the_penalty_counts_once_and_spares_the_bias, Orthogonal) {
  // The prices λ·r + β are 0.3, 0.9 and 0.1.
  const ComplexityRegularizedOptions options{.lambda = 0.2, .beta = 0.1, .nonnegative = false, .use_bias = true};
  const Coefficients mixture = fit(options);
  BOOST_TEST(near(mixture.weights, {1.85, 0, -0.95}, 1e-4));
  BOOST_TEST(mixture.weights[1] == 0);
  BOOST_TEST(near(mixture.bias, {5}, 1e-4));
  BOOST_TEST(near(penalty(options), 0.3 * 1.85 + 0.1 * 0.95, 1e-4));
}

BOOST_FIXTURE_TEST_CASE(a_high_price_leaves_only_the_bias, Orthogonal) {
  const Coefficients mixture = fit({.beta = 100, .use_bias = true});
  BOOST_TEST(near(mixture.weights, {0, 0, 0}, 0));
  BOOST_TEST(near(mixture.bias, {5}, 1e-4));
}

BOOST_FIXTURE_TEST_CASE(of_two_equal_members_the_simpler_takes_all_the_weight, Orthogonal) {
  members = {member("deep", members[0]->outputs, 2), member("shallow", members[0]->outputs, 1)};
  const Coefficients mixture = fit({.lambda = 0.01, .use_bias = true});
  BOOST_TEST(mixture.weights[0] == 0);
  BOOST_TEST(near(mixture.weights[1], 1.995, 1e-4));
}

BOOST_FIXTURE_TEST_CASE(members_with_a_small_share_are_dropped_and_the_rest_refitted, Orthogonal) {
  // With d = a + b, y = 1.7a + 0.3d − c + 5, where d has a tenth of the weight.
  members[1] = member("d", {{2}, {0}, {0}, {-2}}, 1);
  const auto has_weights = [&](double min_share, const std::vector<double>& expected) {
    const Coefficients mixture = fit({.nonnegative = false, .use_bias = true, .min_share = min_share});
    return std::ranges::equal(mixture.weights, expected, [](double a, double b) { return std::abs(a - b) < 1e-3; });
  };
  BOOST_TEST(has_weights(0.09, {1.7, 0.3, -1}));
  BOOST_TEST(has_weights(0.11, {2, 0, -1}));
  BOOST_TEST(has_weights(1, {2, 0, 0}));
}

BOOST_FIXTURE_TEST_CASE(shrinkage_shares_the_weight_between_equal_members, Orthogonal) {
  members = {members[0], member("twin", members[0]->outputs)};
  previous = {.members = {members[0]}, .mixture = {{2}, {5}}};
  const Coefficients mixture = fit({.use_bias = true, .shrinkage = 0.1});
  BOOST_TEST(near(mixture.weights[0], mixture.weights[1], 1e-3));
  BOOST_TEST(mixture.weights[0] > 0.9);
  BOOST_TEST(mixture.weights[0] < 1);
}

BOOST_FIXTURE_TEST_CASE(separable_classes_end_at_finite_weights, Mixing) {
  head = make_head({.task = Task::binary, .classes = {"no", "yes"}});
  members = {member("perfect", {{-1}, {2}}), member("silent", Matrix(2, 1))};
  labels.values = {{0}, {1}};
  rows = {{0, 2}};
  const Coefficients mixture = fit({});
  BOOST_TEST(mixture.weights[0] > 5);
  BOOST_TEST(mixture.weights[0] < 100);
  BOOST_TEST(std::isfinite(mixture.weights[1]));
}

BOOST_AUTO_TEST_CASE(every_head_reaches_the_optimality_conditions_from_near_or_far) {
  for (const std::size_t classes : {0, 2, 4}) {
    Correlated mixing(classes);
    for (const double start : {0, 30}) {
      mixing.previous = {.members = {mixing.members[3]}, .mixture = {{start}}};
      BOOST_TEST_CONTEXT(classes << " classes, from " << start) {
        check_optimality(mixing, {.use_bias = true});
        check_optimality(mixing, {.lambda = 0.003, .beta = 0.001, .nonnegative = false, .use_bias = true});
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_hessian_of_the_mixing_loss_matches_differences_of_its_gradient) {
  for (const std::size_t classes : {0, 2, 4}) {
    const Correlated mixing(classes);
    Coefficients mixture{{0.3, 0, 0.2, 0.1, 0.4}, std::vector<double>(mixing.head->logits_dimension(), 0.1)};
    const std::vector<double> gradient = mixing.plain_gradient(mixture);
    std::vector<double> expected;
    for (std::vector<double>* variables : {&mixture.weights, &mixture.bias}) {
      for (double& variable : *variables) {
        constexpr double h = 1e-7;
        variable += h;
        const std::vector<double> nudged = mixing.plain_gradient(mixture);
        variable -= h;
        for (std::size_t i = 0; i < gradient.size(); ++i) expected.push_back((nudged[i] - gradient[i]) / h);
      }
    }
    const MixingTask task = mixing.task();
    MixingBlock block{.logits = mixing.head->logits_dimension()};
    for (const Member& member : mixing.members) block.terms.push_back(member->outputs);
    BOOST_TEST(near(MixingLoss(task, block).slope(mixture).gradient, gradient));
    BOOST_TEST(near(MixingLoss(task, block).hessian(mixture, std::vector<std::size_t>{0, 1, 2, 3, 4}), expected));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
