#include "tests/support/problems.h"
#include "adanet/data/split/splitter.h"

#include <fmt/format.h>

#include <array>
#include <map>

namespace adanet::testing {

Problem sum_problem(std::size_t rows, std::size_t folds) {
  Problem problem{.schema = {.features = {{"x0"}, {"x1"}, {"x2"}}, .targets = {{"y"}}},
                  .data = {.features = Matrix(rows, 3), .labels = Matrix(rows, 1)}};
  Random random(7);
  Dataset& data = problem.data;
  for (float& value : data.features.flat()) value = static_cast<float>(random.normal());
  for (std::size_t row = 0; row < rows; ++row) {
    data.labels(row, 0) = data.features(row, 0) + data.features(row, 1) + static_cast<float>(0.1 * random.normal());
  }
  const Splitter splitter(data, false, random);
  problem.splits = folds == 0 ? splitter.none() : folds == 1 ? splitter.holdout(0.25) : splitter.folds(folds);
  problem.head = make_head(problem.schema.targets);
  return problem;
}

std::string sample_csv(const std::string& target, std::size_t rows, std::uint64_t seed) {
  constexpr std::array colours{"red", "green", "blue"};
  Random random(seed);
  std::string text = "a,b,colour," + target + '\n';
  for (std::size_t row = 0; row < rows; ++row) {
    const double a = random.normal();
    const double b = random.normal();
    const std::size_t colour = random.below(colours.size());
    const double signal = a + 0.5 * b + static_cast<double>(colour) - 1 + 0.1 * random.normal();
    const std::map<std::string, std::string> labels{{"amount", fmt::format("{:.3f}", 50 + 10 * signal)},
                                                    {"flag", signal > 0 ? "yes" : "no"},
                                                    {"kind", signal < -0.6  ? "low"
                                                             : signal < 0.6 ? "mid"
                                                                            : "\"high, very\""},
                                                    {"coin", random.uniform() < 0.3 ? "heads" : "tails"}};
    text += fmt::format("{:.4f},{},{},{}\n", a, row % 25 == 3 ? "" : fmt::format("{:.4f}", b), colours.at(colour),
                        labels.at(target));
  }
  return text;
}

}  // namespace adanet::testing
