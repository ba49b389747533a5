#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

// The sanitizers map terabytes, and so cannot start under a cap.
#ifndef ADANET_SANITIZED

BOOST_AUTO_TEST_SUITE(ulimit)

BOOST_FIXTURE_TEST_CASE(a_candidate_that_cannot_fit_under_a_cap_is_skipped, Program) {
  prepare("flag");
  const std::string search = "search quick.yaml --out run --overwrite --threads 16 --set search.memory_limit=100000 ";
  const std::string large = "{type: dnn, hidden: [14000, 14000], max_steps: 1}";
  for (const std::string kind : {"-v", "-d"}) {
    const std::string capped = "ulimit " + kind + " 1000000 && OPENBLAS_NUM_THREADS=1";
    const Outcome alone = run(fmt::format("{}--set 'generator.candidates=[{}]'", search, large), capped);
    BOOST_TEST(alone.status == 2);
    BOOST_TEST(mentions(alone.err, {"it needs about"}));
    const Outcome beside = run(fmt::format("{}--set 'generator.candidates=[linear, {}]'", search, large), capped);
    BOOST_TEST(beside.status == 0);
    BOOST_TEST(mentions(beside.out, {"t0_linear"}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

#endif

}  // namespace
}  // namespace adanet::testing
