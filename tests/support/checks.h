#pragma once

#include <boost/test/unit_test.hpp>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/base/error.h"

namespace adanet::testing {

using Verdict = boost::test_tools::predicate_result;

/// Within `tolerance` · max(1, |expected|). NaN is near only to NaN.
Verdict near(double actual, double expected, double tolerance = 1e-5);
Verdict near(std::span<const float> actual, const std::vector<double>& expected, double tolerance = 1e-5);
Verdict near(std::span<const double> actual, const std::vector<double>& expected, double tolerance = 1e-5);

Verdict mentions(std::string_view text, std::initializer_list<std::string_view> parts);

/// That `action` throws an `Error` whose message has all the parts.
template <class Error = InputError>
Verdict refuses(const std::function<void()>& action, std::initializer_list<std::string_view> parts) {
  try {
    action();
  } catch (const Error& error) {
    return mentions(error.what(), parts);
  }
  Verdict verdict(false);
  verdict.message() << "nothing was thrown";
  return verdict;
}

}  // namespace adanet::testing
