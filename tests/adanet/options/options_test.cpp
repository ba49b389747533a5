#include <boost/test/unit_test.hpp>

#include "adanet/optimizers/optimizer.h"
#include "adanet/options/json.h"
#include "adanet/registry/resolve.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

struct Sample {
  int width = 64;
  double rate = 0.5;
  bool gated = false;
  std::optional<std::string> label;
  std::vector<int> sizes{1, 2};
  Optimizer optimizer = Adam{.learning_rate = 0.25};

  void declare(OptionList& options) {
    options.add("width", width, "Units.").between(1, 100);
    options.add("rate", rate, "A share.").above(0).below(1);
    options.add("gated", gated, "A switch.");
    options.add("label", label, "A name.");
    options.add("sizes", sizes, "Several sizes.").at_least(1);
    options.add("optimizer", optimizer, "An optimizer.");
  }
  Problems check() const { return gated && width % 2 == 1 ? Problems{"a gated width must be even"} : Problems{}; }
};

Sample resolved(const std::string& json) {
  Registry registry;
  registry.describe(Optimizer());
  return resolve<Sample>(parse_json(json), registry);
}

BOOST_AUTO_TEST_SUITE(declared_options)

BOOST_AUTO_TEST_CASE(unset_options_take_their_fields_defaults) {
  BOOST_CHECK(to_setting(resolved("{}")) == to_setting(Sample()));
}

BOOST_AUTO_TEST_CASE(text_becomes_the_declared_type) {
  const Sample sample = resolved(R"({"width": "1e2", "rate": ".25", "gated": "yes", "label": 2019, "sizes": "7"})");
  BOOST_TEST(sample.width == 100);
  BOOST_TEST(sample.rate == 0.25);
  BOOST_TEST(sample.gated);
  BOOST_CHECK(sample.label == "2019");
  BOOST_CHECK(sample.sizes == std::vector{7});
}

BOOST_AUTO_TEST_CASE(a_component_is_a_word_a_typed_map_or_changes_to_the_default) {
  BOOST_TEST(std::get<Sgd>(resolved(R"({"optimizer": "sgd"})").optimizer).learning_rate == Sgd().learning_rate);
  BOOST_TEST(
      std::get<Momentum>(resolved(R"({"optimizer": {"type": "momentum", "nesterov": true}})").optimizer).nesterov);
  const Adam changed = std::get<Adam>(resolved(R"({"optimizer": {"beta1": 0.5}})").optimizer);
  BOOST_TEST(changed.beta1 == 0.5);
  BOOST_TEST(changed.learning_rate == 0.25);
}

BOOST_AUTO_TEST_CASE(values_out_of_range_are_refused_with_the_range) {
  for (const std::string width : {"0", "101", "1.5", "\"wide\"", "[1]", "1e99"}) {
    BOOST_TEST(
        refuses([&] { resolved(R"({"width": )" + width + "}"); }, {"width: expected a whole number from 1 to 100"}));
  }
  for (const std::string rate : {"0", "1", "\"nan\""}) {
    BOOST_TEST(
        refuses([&] { resolved(R"({"rate": )" + rate + "}"); }, {"rate: expected a number above 0 and below 1"}));
  }
}

BOOST_AUTO_TEST_CASE(all_faults_are_reported_together_with_the_nearest_names) {
  BOOST_TEST(refuses([] { resolved(R"({"widht": 1, "sizes": [1, 0], "optimizer": {"type": "adm"}})"); },
                     {"3 faults", "widht: unknown key; did you mean 'width'", "sizes[1]", "did you mean 'adam'"}));
}

BOOST_AUTO_TEST_CASE(checks_across_options_run_once_each_is_valid) {
  BOOST_TEST(refuses([] { resolved(R"({"width": 3, "gated": true})"); }, {"must be even"}));
}

BOOST_AUTO_TEST_CASE(a_type_cannot_be_registered_twice) {
  Registry registry;
  registry.describe(Optimizer());
  BOOST_TEST(refuses([&] { registry.describe(Optimizer()); }, {"'sgd'", "twice"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
