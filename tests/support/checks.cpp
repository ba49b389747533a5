#include "tests/support/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace adanet::testing {
namespace {

Verdict failure(const std::string& message) {
  Verdict verdict(false);
  verdict.message() << message;
  return verdict;
}

bool is_near(double actual, double expected, double tolerance) {
  if (std::isnan(expected)) return std::isnan(actual);
  return std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected));
}

}  // namespace

Verdict near(double actual, double expected, double tolerance) {
  return is_near(actual, expected, tolerance) ? Verdict(true) : failure(fmt::format("{} is not {}", actual, expected));
}

Verdict near(std::span<const float> actual, const std::vector<double>& expected, double tolerance) {
  return near(std::vector<double>(actual.begin(), actual.end()), expected, tolerance);
}

Verdict near(std::span<const double> actual, const std::vector<double>& expected, double tolerance) {
  if (actual.size() != expected.size())
    return failure(fmt::format("{} values, not {}", actual.size(), expected.size()));
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!is_near(actual[i], expected[i], tolerance)) {
      return failure(fmt::format("value {} is {}, not {}", i, actual[i], expected[i]));
    }
  }
  return true;
}

Verdict mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string_view::npos) return failure(fmt::format("\"{}\" is not in:\n{}", part, text));
  }
  return true;
}

}  // namespace adanet::testing
