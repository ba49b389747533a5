#include "adanet/text/terms.h"

#include <boost/test/unit_test.hpp>
#include <set>

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_CASE(terms_are_words_pairs_and_runs_of_characters_that_know_where_their_words_end) {
  std::set<std::string> terms;
  for_each_term(std::vector<std::string>{"a", "naïve", "cat"}, [&](std::string_view term) { terms.emplace(term); });
  const std::set<std::string> expected{" a ",  " naïve ", " cat ", " a naïve ", " naïve cat ",
                                       " naï", "aïv",     "ïve ",  " naïv",     "aïve "};
  BOOST_TEST(terms == expected, boost::test_tools::per_element());
}

}  // namespace
}  // namespace adanet::testing
