#include "tests/support/instruction_sets.h"

#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>

namespace adanet::testing {

void on_each_instruction_set(const std::function<void()>& checks) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  const auto targets = hwy::SupportedAndGeneratedTargets();
  BOOST_REQUIRE(!targets.empty());
  for (const auto target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    BOOST_TEST_CONTEXT("with " << hwy::TargetName(target)) { checks(); }
  }
}

}  // namespace adanet::testing
