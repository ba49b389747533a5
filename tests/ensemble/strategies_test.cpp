#include <boost/test/unit_test.hpp>

#include "ensemble/strategies.h"
#include "tests/ensemble/members.h"

namespace adanet::testing {
namespace {

/// "name=members" for each candidate, given the new a and b, the previous c and d, and the earlier loser e.
std::string proposals(const Strategy& strategy) {
  const std::vector fresh{member("a"), member("b")};
  const std::vector library{member("c"), member("d"), member("e")};
  std::string text;
  for (const EnsembleCandidate& candidate : strategy.propose({fresh, std::span(library).first(2), library})) {
    text += (text.empty() ? "" : " ") + candidate.name + "=";
    for (const Member& each : candidate.members) text += each->builder_name;
  }
  return text;
}

BOOST_AUTO_TEST_SUITE(strategies)

BOOST_AUTO_TEST_CASE(solo_tries_each_new_candidate_alone) {
  BOOST_TEST(proposals(SoloStrategy()) == "a_solo=a b_solo=b");
}

BOOST_AUTO_TEST_CASE(grow_adds_each_new_candidate) { BOOST_TEST(proposals(GrowStrategy()) == "a_grow=cda b_grow=cdb"); }

BOOST_AUTO_TEST_CASE(all_adds_every_new_candidate_at_once) { BOOST_TEST(proposals(AllStrategy()) == "all=cdab"); }

BOOST_AUTO_TEST_CASE(library_offers_earlier_losers_too) { BOOST_TEST(proposals(LibraryStrategy()) == "library=cdeab"); }

BOOST_AUTO_TEST_CASE(library_offers_a_loser_in_32_more_iterations_and_a_member_for_ever) {
  std::vector<Member> all;
  for (std::size_t iteration = 0; iteration <= 100; ++iteration)
    all.push_back(std::make_shared<FrozenSubnetwork>(FrozenSubnetwork{.iteration = iteration}));
  const std::span<const Member> members = all;
  std::vector<Member> expected(all.begin() + 68, all.end());
  expected.insert(expected.begin(), all[5]);
  BOOST_CHECK(LibraryStrategy().propose({members.last(1), members.subspan(5, 1), members.first(100)}).at(0).members ==
              expected);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
