#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "adanet/graph/layers.h"
#include "adanet/model/inspect.h"
#include "adanet/model/outputs.h"
#include "ensemble/ensembler.h"
#include "estimator/compact/compact.h"
#include "estimator/refit/refit_spec.h"
#include "subnetworks/minimize.h"
#include "tests/estimator/own_table.h"
#include "tests/support/checks.h"
#include "tests/support/reversals.h"

namespace adanet::testing {
namespace {

/// As a plugin may be written: a plain layer, or one whose weights from the monotone columns have fixed signs.
class OwnLayer final : public Builder {
 public:
  explicit OwnLayer(bool obeys) : obeys_(obeys) {}

  std::string name() const override { return "own"; }

  Subnetwork build(BuildContext& context) const override {
    if (!obeys_) return {.logits = dense(context.dense_features(), 1, "logits", {.zero = true})};
    const Value oriented = standardize(select_columns(context.features(), {0, 1}), {0, 0}, {1, -1});
    return {.logits = matmul(oriented, exponential(filled_parameter(context.graph(), "slopes", {{2, 1}}, -1)))};
  }

  TrainOpSpec train_op(TrainContext& context) const override { return minimize(context, context.loss(), Adam{}); }

 private:
  bool obeys_;
};

/// Its graph ignores the columns until it is frozen.
class Turncoat final : public Builder {
 public:
  std::string name() const override { return "turncoat"; }
  Subnetwork build(BuildContext& context) const override { return {.logits = slice(context.features(), 1, 0, 1) * 0}; }
  TrainOpSpec train_op(TrainContext& context) const override { return {std::make_unique<Turning>(context.features())}; }

 private:
  struct Turning final : TrainOp {
    explicit Turning(Value read) : features(read) {}
    double step(const Progress& /*progress*/) override { return 0; }
    void save() override {}
    void restore() override {}
    Subnetwork freeze(const Subnetwork& /*built*/) override { return {.logits = -slice(features, 1, 0, 1)}; }

    Value features;
  };
};

class Contrary final : public Ensembler {
 public:
  std::string name() const override { return "contrary"; }
  Mixture fit(const MixingTask& task) const override {
    return {.weights = std::vector<Weight>(task.members.size(), -1)};
  }
};

/// `y` rises with `income` and falls with `debt`, but in waves.
struct Loans : OwnTable {
  Loans() {
    Random random(5);
    fill("income,debt,age,region,opened,branch,y", 400, [&](int row) {
      const double income = random.normal();
      const double debt = random.normal();
      const double age = random.normal();
      const double y = income + 0.6 * std::sin(5 * income) - debt + 0.5 * std::sin(4 * debt) + age * age + row % 2;
      return fmt::format("{:.3f},{},{:.3f},{},{}-{:02}-{:02},{},{:.3f}", income,
                         row % 9 == 0 ? "" : fmt::format("{:.3f}", debt), age, row % 2 == 0 ? "north" : "south",
                         2000 + row / 24, row / 2 % 12 + 1, row % 2 * 10 + row % 7 + 1, random.below(20), y);
    });
    set("data.monotone", "{income: increasing, debt: decreasing}");
    set("search", "{max_iterations: 1, max_iteration_steps: 60, threads: 1}");
  }

  void set(const std::string& key, const std::string& yaml) { set_key(written, key, parse_yaml(yaml, key)); }
  void use(const std::string& candidates) { set("generator", "{type: pool, candidates: [" + candidates + "]}"); }

  Matrix rows_for(const Model& model) const {
    Notices ignored;
    return read_dataset(FileSource(path(file)), model.schema, ignored).features;
  }

  double reversal_of(const Model& model) const {
    BOOST_TEST(!model.members.empty());
    Schema wanted = model.schema;
    wanted.features.at(0).monotone = Trend::increasing;
    wanted.features.at(1).monotone = Trend::decreasing;
    const NodeId predictions = model.graph.network(ensemble_network).output(predictions_output);
    return worst_reversal(model.graph, predictions, wanted, rows_for(model));
  }

  Verdict is_refused(std::initializer_list<std::string_view> parts) {
    return refuses([&] { saved_model(); }, parts);
  }
};

BOOST_FIXTURE_TEST_SUITE(monotone_searches, Loans)

BOOST_AUTO_TEST_CASE(auto_obeys_under_every_method_of_validation) {
  set("generator", "auto");
  set("search.max_iterations", "2");
  for (const char* validation : {"{folds: 2}", "{holdout: 0.3}", "{folds: 2, group: branch}", "{time: opened}"}) {
    BOOST_TEST_INFO_SCOPE(validation);
    set("validation", validation);
    BOOST_TEST(reversal_of(saved_model()) <= rounding_reversal);
  }
  BOOST_TEST(warnings.text.find("disqualified") == std::string::npos, warnings.text);
  set("data.monotone", "{}");
  BOOST_TEST(reversal_of(saved_model()) > 0.05);
}

BOOST_AUTO_TEST_CASE(a_resumed_run_and_a_refit_obey) {
  use("{type: dnn, hidden: [8]}, {type: resampled, bootstrap: true, builder: {type: forest, max_steps: 5}}");
  set("ensemblers", "[{type: complexity_regularized, weights: vector}]");
  saved_model();
  set("search.max_iterations", "2");
  const auto resume = [&] { return search({resolve_spec(written, registry), path("run")}, registry, warnings); };
  const SearchSummary resumed = resume();
  BOOST_TEST(resumed.iterations == 2);
  BOOST_TEST(reversal_of(resumed.model) <= rounding_reversal);

  Setting refit = refit_spec(path("run"));
  set_key(refit, "data.train", path(file));
  BOOST_TEST(reversal_of(search({resolve_spec(refit, registry)}, registry, warnings).model) <= rounding_reversal);

  set("data.monotone.age", "increasing");
  BOOST_TEST(refuses(resume, {"data.monotone.age"}));
}

BOOST_AUTO_TEST_CASE(students_and_thinned_ensembles_obey_what_the_model_file_says) {
  use("{type: boosted_trees, max_steps: 500, patience: 0, learning_rate: 0.02, min_leaf_rows: 3}");
  const Model ensemble = saved_model();
  const Model student = compact(ensemble, rows_for(ensemble), {.seconds = 0.3, .is_timed = false});
  BOOST_TEST(student.members.at(0).name == "network");
  BOOST_TEST(reversal_of(parse_model(serialize_model(student))) <= rounding_reversal);
  BOOST_TEST(inspect(student)["columns"].items().at(1)["monotone"].text() == "decreasing");

  for (const double share : {0.7, 0.02}) {
    const SpeedLimit limit{share * estimate_time(ensemble, Pace()).in_batch, &Microseconds::in_batch};
    const CompactOptions options{.seconds = 0.15, .is_timed = false, .limit = limit, .uses_whole_limit = true};
    BOOST_TEST(reversal_of(compact(ensemble, rows_for(ensemble), options)) <= rounding_reversal);
  }
}

BOOST_AUTO_TEST_CASE(a_saved_model_takes_part_only_if_it_obeys) {
  write("obeys.adanet", serialize_model(saved_model()));
  set("data.monotone", "{income: increasing}");
  write("partly.adanet", serialize_model(saved_model()));
  set("data.monotone.debt", "decreasing");
  use("{type: saved_model, allow_overlap: true, file: " + path("obeys.adanet") + "}");
  BOOST_TEST(reversal_of(saved_model()) <= rounding_reversal);
  use("{type: saved_model, allow_overlap: true, file: " + path("partly.adanet") + "}");
  BOOST_TEST(is_refused({"saved_model cannot obey data.monotone", "may rise as 'debt' rises"}));
}

BOOST_AUTO_TEST_CASE(a_plugins_builder_takes_part_if_its_graph_is_proved_to_obey) {
  registry.add_made<Builder>("signed", "", std::make_shared<OwnLayer>(true));
  registry.add_made<Builder>("plain", "", std::make_shared<OwnLayer>(false));
  use("signed");
  BOOST_TEST(reversal_of(saved_model()) <= rounding_reversal);
  for (const char* generator : {"pool", "auto", "tune"}) {
    set("generator", fmt::format("{{type: {}, candidates: [plain]}}", generator));
    BOOST_TEST(is_refused({"own cannot obey data.monotone", "'income'"}), generator);
  }
  set("generator", "layerwise");
  BOOST_TEST(is_refused({"layerwise", "data.monotone"}));
}

BOOST_AUTO_TEST_CASE(a_candidate_that_trains_out_of_order_is_disqualified) {
  registry.add_made<Builder>("turncoat", "", std::make_shared<Turncoat>());
  use("turncoat, linear");
  BOOST_TEST(saved_model().members.at(0).name == "t0_linear");
  BOOST_TEST(mentions(warnings.text, {"t0_turncoat is disqualified", "its trained model cannot obey", "'income'"}));
}

BOOST_AUTO_TEST_CASE(negative_and_matrix_weights_are_refused) {
  for (const char* option : {"weights: matrix", "nonnegative: false", "learn: false, fixed_weights: [-1]"}) {
    set("ensemblers", fmt::format("[{{type: complexity_regularized, {}}}]", option));
    BOOST_TEST(is_refused({"'complexity_regularized' cannot obey data.monotone"}), option);
  }
  registry.add_made<Ensembler>("contrary", "", std::make_shared<Contrary>());
  set("ensemblers", "[contrary]");
  BOOST_TEST(is_refused({"'contrary' cannot obey data.monotone with negative weights"}));
}

BOOST_AUTO_TEST_CASE(a_column_or_a_target_without_an_order_is_refused) {
  const auto refuses_column = [&](const std::string& name, std::string_view reason) {
    set("data.monotone", "{" + name + ": increasing}");
    return refuses([&] { load(); }, {"data.monotone", reason});
  };
  BOOST_TEST(refuses_column("incme", "'income'"));
  BOOST_TEST(refuses_column("y", "is a target"));
  BOOST_TEST(refuses_column("region", "categories"));
  set("data.ignore", "[age]");
  BOOST_TEST(refuses_column("age", "data.ignore"));
  set("validation.group", "branch");
  BOOST_TEST(refuses_column("branch", "the group"));
  set("data.types", "{region: text}");
  BOOST_TEST(refuses_column("region", "free text"));
  set("validation", "{folds: 2}");
  set("head", "{target: branch, type: multiclass}");
  BOOST_TEST(refuses_column("income", "20 classes"));
}

BOOST_AUTO_TEST_CASE(a_monotone_date_loses_its_cycles) {
  BOOST_TEST(std::ranges::count(feature_names(), "opened") > 1);
  set("data.monotone", "{opened: increasing}");
  BOOST_TEST(std::ranges::count(feature_names(), "opened") == 1);
  saved_model();
  BOOST_TEST(mentions(warnings.text, {"'opened' is monotone", "weekday"}));
}

BOOST_AUTO_TEST_CASE(monotone_numbers_are_neither_identifiers_nor_codes_and_a_constant_is_still_left_out) {
  fill("id,zip_code,same,x,y", 200, [](int row) {
    return fmt::format("{},{},1,{}.5,{}.25", row + 1, 10'001 + row % 7 * 13, row % 11, row * 7 % 31);
  });
  const auto numbers = [&] {
    return std::ranges::count(load().problem.schema.features, ColumnType::numeric, &Feature::type);
  };
  set("data.monotone", "{}");
  BOOST_TEST(numbers() == 1);
  set("data.monotone", "{id: increasing, zip_code: decreasing, same: increasing}");
  BOOST_TEST(numbers() == 3);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
