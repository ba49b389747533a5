#include "adanet/kernels/products/rounded_matmul.h"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

Matrix whole_numbers(std::size_t rows, std::size_t columns, Random& random) {
  Matrix values = random_matrix(rows, columns, random, -9, 9);
  for (float& value : values.flat()) value = std::round(value);
  return values;
}

BOOST_AUTO_TEST_SUITE(rounded_products)

// The plain kernel is tested against sums in double precision.
BOOST_AUTO_TEST_CASE(small_whole_numbers_multiply_exactly_at_any_shape_and_nothing_else_is_written) {
  using Sizes = std::array<std::size_t, 3>;
  Random random(1);
  for (const auto [rows, depth, columns] :
       {Sizes{16, 16, 16}, {17, 33, 47}, {23, 259, 65}, {261, 31, 130}, {3, 40, 40}}) {
    for (const int turned : {0, 1, 2, 3}) {
      const Matrix left = turned % 2 == 1 ? whole_numbers(depth, rows, random) : whole_numbers(rows, depth, random);
      const Matrix right = turned > 1 ? whole_numbers(columns, depth, random) : whole_numbers(depth, columns, random);
      const Matrix bias = whole_numbers(turned == 0 ? 1 : 0, columns, random);
      Matrix expected = whole_numbers(rows + 1, columns, random);
      Matrix actual = expected;
      kernels::matmul({left, turned % 2 == 1}, {right, turned > 1}, expected.view().slice(0, rows), bias.flat());
      kernels::rounded_matmul({left, turned % 2 == 1}, {right, turned > 1}, actual.view().slice(0, rows), bias.flat());
      BOOST_CHECK_MESSAGE(actual == expected, rows << " by " << depth << " by " << columns << ", turned " << turned);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_factor_is_rounded_to_the_nearest_number_of_eight_bits) {
  Matrix left(16, 16);
  Matrix identity(16, 16);
  for (std::size_t i = 0; i < 16; ++i) identity(i, i) = 1;
  left(0, 0) = 1 + 3.F / 512;
  Matrix product(16, 16);
  kernels::rounded_matmul({left}, {identity}, product);
  BOOST_TEST(product(0, 0) == (kernels::has_fast_bfloat16() ? 1 + 1.F / 128 : left(0, 0)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
