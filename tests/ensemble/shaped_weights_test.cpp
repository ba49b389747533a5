#include <boost/test/unit_test.hpp>
#include "ensemble/complexity_regularized.h"
#include "ensemble/mean.h"
#include "tests/ensemble/members.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using Form = Weight::Form;

struct ShapedMixing {
  std::unique_ptr<Head> head = make_head(std::vector<Target>(2));
  std::vector<Member> members{member("a", {{1, 1}, {1, 1}, {-1, -1}, {-1, -1}}, 2),
                              member("b", {{1, 1}, {-1, -1}, {1, 1}, {-1, -1}}, 2)};
  /// The first target is 2a − b, and the second 3b.
  Labels labels{{{1, 3}, {3, -3}, {-3, 3}, {-1, -3}}};
  FrozenEnsemble previous;
  RowRange rows{0, 4};

  MixingTask task() const { return {*head, members, labels, {&rows, 1}, previous}; }
  Mixture fit(const ComplexityRegularizedOptions& options) const { return ComplexityRegularized(options).fit(task()); }
  double penalty(const ComplexityRegularizedOptions& options) const {
    return ComplexityRegularized(options).penalty(task(), fit(options));
  }

  void use_two_heads() {
    head = make_head(
        std::vector<Target>{{.name = "y"}, {.name = "kind", .task = Task::multiclass, .classes = {"p", "q", "r"}}});
  }

  double objective(const ComplexityRegularizedOptions& options, const Mixture& mixture) const {
    Matrix logits(rows.count, head->logits_dimension());
    mix(members, mixture, 0, logits);
    return head->mean_loss({logits, labels.values}) + ComplexityRegularized(options).penalty(task(), mixture);
  }

  /// Two members whose logits and last layers are noisy views of the last target, which has three classes.
  void make_noisy_members() {
    Random random(1);
    rows.count = 300;
    labels.values = Matrix(rows.count, head->logit_ranges().size());
    for (float& label : labels.values.flat()) label = static_cast<float>(random.below(3));
    for (Member& each : members) {
      FrozenSubnetwork noisy = *each;
      noisy.outputs = random_matrix(rows.count, head->logits_dimension(), random, -1, 1);
      noisy.last_layer_outputs = random_matrix(rows.count, 4, random, -1, 1);
      for (std::size_t row = 0; row < rows.count; ++row) {
        const auto label = static_cast<std::size_t>(labels.values.row(row).back());
        noisy.outputs.row(row).last(3)[label] += 0.7F;
        noisy.last_layer_outputs(row, label) += 0.7F;
      }
      each = std::make_shared<const FrozenSubnetwork>(std::move(noisy));
    }
  }
};

BOOST_AUTO_TEST_SUITE(shaped_weights)

BOOST_FIXTURE_TEST_CASE(vector_weights_fit_each_logit_and_may_be_negative, ShapedMixing) {
  const Mixture mixture = fit({.weights = Form::vector});
  BOOST_TEST(near(mixture.weights[0].values, {2, 0}, 1e-3));
  BOOST_TEST(near(mixture.weights[1].values, {-1, 3}, 1e-3));
  BOOST_TEST(near(fit({.weights = Form::vector, .nonnegative = true}).weights[1].values, {0, 3}, 1e-3));
}

BOOST_FIXTURE_TEST_CASE(matrix_weights_read_the_last_layer, ShapedMixing) {
  members = {std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{
      .outputs = Matrix(4, 2), .last_layer_outputs = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}})};
  BOOST_TEST(near(fit({.weights = Form::matrix}).weights[0].values, {2, 0, -1, 3, 0, 0}, 1e-3));
  BOOST_TEST(fit({.weights = Form::matrix, .learn = false}).weights[0].is_zero());
}

BOOST_FIXTURE_TEST_CASE(under_a_softmax_no_nudge_of_any_value_lowers_the_objective, ShapedMixing) {
  head = make_head({.task = Task::multiclass, .classes = {"p", "q", "r"}});
  make_noisy_members();
  for (const Form form : {Form::vector, Form::matrix}) {
    const ComplexityRegularizedOptions options{.lambda = 0.005, .weights = form, .use_bias = true};
    Mixture mixture = fit(options);
    const double best = objective(options, mixture);
    for (std::vector<double>* values : {&mixture.weights[0].values, &mixture.weights[1].values, &mixture.bias}) {
      for (double& value : *values) {
        for (const double nudge : {0.02, -0.04, 0.02}) {
          value += nudge;
          BOOST_TEST(objective(options, mixture) > best - 2e-6);
        }
      }
    }
    BOOST_TEST((form == Form::vector || std::ranges::count(fit(options).weights[0].values, 0.0) > 0));
  }
}

BOOST_FIXTURE_TEST_CASE(each_head_gets_the_scalar_weights_that_it_would_alone, ShapedMixing) {
  use_two_heads();
  make_noisy_members();
  const Mixture together = fit({});

  head = make_head({.task = Task::multiclass, .classes = {"p", "q", "r"}});
  const auto last_columns = [](const Matrix& whole, std::size_t count) {
    Matrix part;
    for (std::size_t row = 0; row < whole.rows(); ++row) part.append({whole.row(row).last(count).data(), 1, count});
    return part;
  };
  labels.values = last_columns(labels.values, 1);
  for (Member& each : members) each = member(each->builder_name, last_columns(each->outputs, 3));
  const double alone = fit({}).weights[0].strength();
  BOOST_TEST(near(std::span(together.weights[0].values).subspan(1), {alone, alone, alone}, 2e-3));
  BOOST_TEST(together.weights[0].values[0] < alone / 2);
}

BOOST_FIXTURE_TEST_CASE(the_penalty_is_summed_over_heads, ShapedMixing) {
  use_two_heads();
  for (int more = 0; more < 3; ++more) {
    BOOST_TEST(near(penalty({.lambda = 0.1, .learn = false}), 0.4));
    members.push_back(members.front());
  }
}

BOOST_FIXTURE_TEST_CASE(listed_weights_stand_and_later_members_keep_the_start_value, ShapedMixing) {
  BOOST_TEST(near(strengths(fit({.learn = false, .fixed_weights = {0.9}})), {0.9, 0.5}));
  BOOST_TEST(ComplexityRegularizedOptions{.fixed_weights = {1}}.check().size() == 1);
}

BOOST_FIXTURE_TEST_CASE(a_class_with_no_rows_gets_a_finite_bias_under_shrinkage, ShapedMixing) {
  head = make_head({.task = Task::multiclass, .classes = {"p", "q", "r"}});
  make_noisy_members();
  std::ranges::replace(labels.values.flat(), 2.F, 0.F);
  const std::vector<double> bias = fit({.use_bias = true, .shrinkage = 10}).bias;
  BOOST_TEST(bias[2] < bias[1]);
  BOOST_TEST(bias[2] > -6);
}

BOOST_FIXTURE_TEST_CASE(the_mean_weighs_all_members_alike_and_needs_equal_last_layers_for_theirs, ShapedMixing) {
  members.push_back(std::make_shared<FrozenSubnetwork>(
      FrozenSubnetwork{.name = "t1_wide", .outputs = Matrix(4, 2), .last_layer_outputs = Matrix(4, 5)}));
  BOOST_TEST(near(strengths(Mean({}).fit(task())), {1 / 3.0, 1 / 3.0, 1 / 3.0}));
  BOOST_TEST(refuses([&] { Mean({.mean_last_layer = true}).fit(task()); }, {"t0_a has 2", "t1_wide has 5"}));
}

BOOST_FIXTURE_TEST_CASE(the_worked_iteration_in_the_docs_is_right, ShapedMixing) {
  head = make_head(Target());
  labels.values = {{3.2F}, {0.8F}, {-1.2F}, {-2.8F}};
  const ComplexityRegularizedOptions options{.lambda = 0.2};
  members = {member("linear", {{2}, {2}, {-2}, {-2}}, 0), member("shallow", {{1}, {-1}, {1}, {-1}}, 1)};
  BOOST_TEST(near(strengths(fit(options)), {1, 0.9}, 1e-3));
  BOOST_TEST(near(objective(options, fit(options)), 0.230, 1e-3));
  members[1] = member("deep", {{1.2F}, {-1.2F}, {0.8F}, {-0.8F}}, 2);
  BOOST_TEST(near(strengths(fit(options)), {1, 0.808}, 1e-3));
  BOOST_TEST(near(objective(options, fit(options)), 0.362, 1e-3));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
