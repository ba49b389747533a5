#include <fmt/format.h>

#include <atomic>
#include <boost/test/unit_test.hpp>

#include "adanet/options/json.h"
#include "estimator/conformance.h"
#include "subnetworks/networks/linear.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

struct ThrowerOptions {
  std::string at;

  void declare(OptionList& options) { options.add("at", at, "Where it throws."); }
};

/// A linear model that throws a std::string, which is no std::exception.
class Thrower final : public Builder {
 public:
  explicit Thrower(ThrowerOptions options) : at_(std::move(options.at)) { pass("constructor"); }

  std::string name() const override {
    pass(names_asked_++ == 0 ? "name" : "later_name");
    return "at_" + at_;
  }
  Setting hparams() const override { return pass("hparams").hparams(); }
  double job_bytes(const Problem& problem) const override { return pass("job_bytes").job_bytes(problem); }
  void check(const Problem& problem) const override { pass("check").check(problem); }
  std::optional<Dataset> training_rows(const BuildContext::Job& job) const override {
    return pass("training_rows").training_rows(job);
  }
  Subnetwork build(BuildContext& context) const override { return pass("build").build(context); }
  TrainOpSpec train_op(TrainContext& context) const override { return pass("train_op").train_op(context); }

 private:
  const Builder& pass(const std::string& place) const {
    if (place == at_) throw "trouble in " + place;
    return linear_;
  }

  std::string at_;
  Linear linear_{{}};
  mutable std::atomic<int> names_asked_ = 0;
};

class ThrowersGenerator final : public Generator {
 public:
  explicit ThrowersGenerator(ThrowerOptions options) : options_(std::move(options)) {}

  Builders generate(const GeneratorContext& /*context*/) const override {
    return {std::make_shared<Thrower>(options_), nullptr, std::make_shared<Linear>(LinearOptions())};
  }

 private:
  ThrowerOptions options_;
};

struct ThrowingStrategy final : Strategy {
  std::vector<EnsembleCandidate> propose(const StrategyContext& /*context*/) const override { throw "no idea"; }
};

struct ThrowingEnsembler final : Ensembler {
  std::string name() const override { return "throwing"; }
  Mixture fit(const MixingTask& /*task*/) const override { throw 7; }
};

struct ThrowingParts : Runs {
  ThrowingParts() {
    registry.add<Builder, Thrower, ThrowerOptions>("thrower", "");
    registry.add<Generator, ThrowersGenerator, ThrowerOptions>("throwers", "");
    registry.add<Strategy, ThrowingStrategy, NoOptions>("throwing", "");
    registry.add<Ensembler, ThrowingEnsembler, NoOptions>("throwing", "");
  }

  /// Each candidate's name, and why it failed.
  std::string outcomes(const std::string& generator, const std::string& strategy = "grow",
                       const std::string& ensemblers = "mean") {
    run(spec_for("flag",
                 "generator: " + generator + "\nensemblers: " + ensemblers +
                     "\nvalidation: {folds: 2}\nsearch: {max_iterations: 1, max_iteration_steps: 3, strategies: " +
                     strategy + "}"));
    std::string text;
    const Setting file = parse_json(read("run/reports.json"));
    for (const Setting& report : file["reports"].items()) {
      const Setting& failure = report["attributes"]["failure"];
      text += report["name"].text() + (failure.is_null() ? "" : ": " + failure.text()) + "; ";
    }
    return text;
  }

  std::string pool_outcomes(const std::string& candidates) {
    return outcomes("{type: pool, candidates: [" + candidates + ", linear]}");
  }
};

BOOST_AUTO_TEST_SUITE(throwing_parts)

BOOST_FIXTURE_TEST_CASE(a_builder_loses_only_its_own_candidate_wherever_it_throws, ThrowingParts) {
  for (const std::string place : {"hparams", "job_bytes", "check", "training_rows", "build", "train_op"}) {
    BOOST_TEST(pool_outcomes("{type: thrower, at: " + place + "}") ==
               fmt::format("at_{0}: trouble in {0}; linear; ", place));
  }
  BOOST_TEST(pool_outcomes("{type: thrower, at: constructor}, {type: thrower, at: name}") ==
             "thrower: trouble in constructor; thrower2: trouble in name; linear; ");
  BOOST_TEST(pool_outcomes("{type: thrower, at: later_name}") == "at_later_name; linear; ");
}

BOOST_FIXTURE_TEST_CASE(the_same_holds_within_a_wrapper_and_from_a_generator, ThrowingParts) {
  for (const std::string place : {"constructor", "check", "build"}) {
    BOOST_TEST(pool_outcomes("{type: resampled, bootstrap: true, builder: {type: thrower, at: " + place + "}}") ==
               "resampled: trouble in " + place + "; linear; ");
  }
  BOOST_TEST(outcomes("{type: throwers, at: name}") ==
             "unnamed: trouble in name; unnamed2: the builder is null; linear; ");
  BOOST_TEST(outcomes("{type: throwers, at: check}") ==
             "at_check: trouble in check; unnamed: the builder is null; linear; ");
}

BOOST_FIXTURE_TEST_CASE(an_ensembler_loses_only_its_own_ensembles, ThrowingParts) {
  BOOST_TEST(outcomes("{type: pool, candidates: [linear]}", "grow", "[throwing, mean]") == "linear; ");
  BOOST_TEST(mentions(warnings.text, {"t0_linear_grow_throwing is disqualified"}));
}

BOOST_FIXTURE_TEST_CASE(a_generator_or_strategy_ends_the_search_with_an_error_that_names_it, ThrowingParts) {
  BOOST_TEST(refuses<std::runtime_error>([&] { outcomes("{type: throwers, at: constructor}"); },
                                         {"the generator failed: trouble in constructor"}));
  BOOST_TEST(refuses<std::runtime_error>([&] { outcomes("{type: pool, candidates: [linear]}", "throwing"); },
                                         {"a strategy failed: no idea"}));
  BOOST_TEST(parse_json(read("run/lineage.json"))["model"]["status"].text() == "failed");
}

BOOST_AUTO_TEST_CASE(the_conformance_check_reports_whatever_is_thrown) {
  for (const std::string place : {"check", "build"})
    BOOST_TEST(mentions(check_builder(Thrower({place})).front().failure, {"trouble in " + place}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
