// Learns y = sin(x₀) + x₁² from arrays, and predicts new points.

#include <adanet/xtensor.h>

#include <iostream>

namespace {

adanet::Array2d random_points(std::size_t count, adanet::Random& random) {
  auto points = adanet::Array2d::from_shape({count, 2});
  for (double& value : points) value = random.uniform(-2, 2);
  return points;
}

adanet::Array2d truth(const adanet::Array2d& x) {
  auto y = adanet::Array2d::from_shape({x.shape(0), 1});
  for (std::size_t row = 0; row < x.shape(0); ++row) y(row, 0) = std::sin(x(row, 0)) + x(row, 1) * x(row, 1);
  return y;
}

}  // namespace

int main() {
  adanet::Random random(1);
  const adanet::Array2d x = random_points(1000, random);
  const adanet::SearchSummary summary = adanet::search(
      x, truth(x), {.spec = "{search: {max_iterations: 1, max_iteration_steps: 300}, validation: {folds: 3}}"});

  const adanet::Array2d fresh = random_points(200, random);
  const adanet::Array2d errors = adanet::predict(summary.model, fresh) - truth(fresh);
  std::cout << "members " << summary.model.description["architecture"].text() << '\n'
            << "rmse " << std::sqrt(xt::mean(errors * errors)()) << '\n';
}
