#include "subnetworks/spaces/search_space.h"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/registry/range.h"
#include "subnetworks/spaces/parzen.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

Setting value_at(const Setting& space, double position) {
  return fill_ranges(space, [=](const std::string&, std::size_t) { return position; });
}

BOOST_AUTO_TEST_SUITE(search_spaces)

BOOST_AUTO_TEST_CASE(ranges_run_from_end_to_end_on_their_own_scale) {
  const Setting even = make_range(Range::Kind::uniform, {0.2, 0.6});
  const Setting logarithmic = make_range(Range::Kind::log_uniform, {1e-4, 1.0});
  BOOST_TEST(value_at(even, 0.25).number() == 0.3);
  BOOST_TEST(value_at(even, 1).number() == 0.6);
  BOOST_TEST(value_at(logarithmic, 0).number() == 1e-4);
  BOOST_TEST(value_at(logarithmic, 0.75).number() == 0.1);
  BOOST_TEST(value_at(make_range(Range::Kind::uniform, {0.5, 0.5}), 0.3).number() == 0.5);
}

BOOST_AUTO_TEST_CASE(every_whole_number_is_as_likely_as_the_next) {
  std::map<std::int64_t, int> counts;
  for (int i = 0; i < 400; ++i)
    ++counts[value_at(make_range(Range::Kind::integer, {-1, 2}), (i + 0.5) / 400).integer()];
  BOOST_CHECK((counts == std::map<std::int64_t, int>{{-1, 100}, {0, 100}, {1, 100}, {2, 100}}));
}

BOOST_AUTO_TEST_CASE(options_are_found_again_where_they_were_drawn) {
  const Setting rate = make_range(Range::Kind::log_uniform, {0.001, 0.1});
  const Setting rule = make_range(Range::Kind::choice, {Setting::Map{{"type", "adam"}, {"rate", rate}},
                                                        Setting::Map{{"type", "sgd"}, {"rate", 0.01}}});
  const Setting space =
      Setting::Map{{"rule", rule}, {"sizes", Setting::List{4, make_range(Range::Kind::integer, {1, 9})}}};
  Random random(1);
  for (int draw = 0; draw < 50; ++draw) {
    const Setting options = fill_ranges(space, [&](const std::string&, std::size_t) { return random.uniform(); });
    const Point point = locate(space, options).value();
    BOOST_TEST(point.size() == (options["rule"]["type"] == "adam" ? 3 : 2));
    BOOST_CHECK(fill_ranges(space, [&](const std::string& path, std::size_t) { return point.at(path).position; }) ==
                options);
  }
  BOOST_TEST(!locate(rate, 0.2));
}

BOOST_AUTO_TEST_CASE(a_parzen_density_is_that_of_its_own_draws) {
  const ParzenDensity density({{{"x", {0, 0.05}}, {"c", {3, 0.5}}}, {{"x", {0, 0.6}}, {"c", {3, 0.9}}}});
  constexpr int draws = 200'000;
  Random random(2);
  std::array<std::array<double, 20>, 3> shares{};
  for (int draw = 0; draw < draws; ++draw) {
    const Chooser choose = density.draw(random);
    shares.at(Coordinate{3, choose("c", 3)}.choice()).at(Coordinate{20, choose("x", 0)}.choice()) += 60.0 / draws;
  }
  for (int c = 0; c < 3; ++c) {
    for (int x = 0; x < 20; ++x) {
      BOOST_TEST(near(shares.at(c).at(x), density.at({{"x", {0, (x + 0.5) / 20}}, {"c", {3, (c + 0.5) / 3}}}), 0.07));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
