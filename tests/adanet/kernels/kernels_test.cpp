#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/kernels/activation.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/counting.h"
#include "adanet/kernels/products/matmul.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using kernels::Factor;

Matrix transpose(const Matrix& matrix) {
  Matrix result(matrix.columns(), matrix.rows());
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j < matrix.columns(); ++j) result(j, i) = matrix(i, j);
  }
  return result;
}

std::vector<double> plain_product(ConstView left, ConstView right, std::span<const float> bias) {
  std::vector<double> product;
  for (std::size_t i = 0; i < left.rows; ++i) {
    for (std::size_t j = 0; j < right.columns; ++j) {
      double sum = bias.empty() ? 0 : bias[j];
      for (std::size_t k = 0; k < left.columns; ++k) sum += static_cast<double>(left(i, k)) * right(k, j);
      product.push_back(sum);
    }
  }
  return product;
}

void check_matmul(const Matrix& left, const Matrix& right, std::span<const float> bias) {
  constexpr std::size_t guard_values = 16;
  std::vector<double> expected = plain_product(left, right, bias);
  expected.resize(expected.size() + guard_values, not_a_number);
  const Matrix left_turned = transpose(left);
  const Matrix right_turned = transpose(right);
  on_each_instruction_set([&] {
    for (const Factor a : {Factor{left}, kernels::transposed(left_turned)}) {
      for (const Factor b : {Factor{right}, kernels::transposed(right_turned)}) {
        std::vector<float> product(expected.size(), not_a_number);
        kernels::matmul(a, b, {product.data(), left.rows(), right.columns()}, bias);
        BOOST_TEST_INFO("transposed: " << a.transposed << ", " << b.transposed);
        BOOST_TEST(near(product, expected, 1e-4));
      }
    }
  });
}

double plain_activation(Activation activation, double x) {
  switch (activation) {
    case Activation::relu: return std::max(x, 0.0);
    case Activation::sigmoid: return 1 / (1 + std::exp(-x));
    case Activation::tanh: return std::tanh(x);
    case Activation::silu: return x / (1 + std::exp(-x));
    case Activation::selu: return 1.0507009873554805 * (x > 0 ? x : 1.6732632423543772 * std::expm1(x));
    case Activation::mish: return x * std::tanh(std::log1p(std::exp(x)));
  }
  return not_a_number;
}

BOOST_AUTO_TEST_SUITE(vector_kernels)

BOOST_AUTO_TEST_CASE(matmul_equals_a_plain_loop_and_writes_nothing_past_the_product) {
  Random random(1);
  // Around the sizes of vectors, tiles and panels of every instruction set.
  for (const std::size_t rows : {1, 2, 7, 17}) {
    for (const std::size_t depth : {1, 5, 129, 1030}) {
      for (const std::size_t columns : {1, 3, 8, 16, 17, 47, 64, 67}) {
        const Matrix left = random_matrix(rows, depth, random);
        const Matrix right = random_matrix(depth, columns, random);
        BOOST_TEST_CONTEXT(rows << " x " << depth << " x " << columns) {
          check_matmul(left, right, {});
          check_matmul(left, right, random_matrix(1, columns, random).flat());
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_row_of_a_product_does_not_depend_on_the_other_rows) {
  Random random(2);
  const Matrix left = random_matrix(15, 300, random);
  on_each_instruction_set([&] {
    for (const std::size_t columns : {1, 21}) {
      const Matrix right = random_matrix(300, columns, random);
      Matrix together(15, columns);
      Matrix alone(15, columns);
      kernels::matmul({left}, {right}, together);
      for (std::size_t i = 0; i < 15; ++i)
        kernels::matmul({left.view().slice(i, 1)}, {right}, alone.view().slice(i, 1));
      BOOST_CHECK(together == alone);
    }
  });
}

BOOST_AUTO_TEST_CASE(activations_follow_their_formulas_out_to_extreme_values) {
  std::vector<float> values{-1e20F, -1e4F, -100, 100, 1e4F, 1e20F};
  for (int i = -100; i <= 100; ++i) values.push_back(static_cast<float>(i) / 5);
  on_each_instruction_set([&] {
    for (std::size_t index = 0; index < names_of(Activation{}).size(); ++index) {
      const auto activation = static_cast<Activation>(index);
      std::vector<double> expected(values.size());
      std::ranges::transform(values, expected.begin(), [&](float x) { return plain_activation(activation, x); });
      std::vector<float> result(values.size());
      kernels::activate(activation, values, result, {});
      BOOST_TEST_INFO(names_of(activation).at(index));
      BOOST_TEST(near(result, expected));
    }
  });
}

BOOST_AUTO_TEST_CASE(sums_count_every_value_at_any_length) {
  on_each_instruction_set([] {
    for (const std::size_t size : {1, 7, 16, 33, 1025, 5000}) {
      Random random(size);
      const Matrix values = random_matrix(2, size, random);
      double dot = 0;
      std::vector<double> sums;
      for (std::size_t i = 0; i < size; ++i) {
        dot += static_cast<double>(values(0, i)) * values(1, i);
        sums.push_back(values(0, i) + values(1, i));
      }
      BOOST_TEST(near(kernels::dot(values.row(0), values.row(1)), dot, 1e-4));
      std::vector<float> result(size, not_a_number);
      kernels::sum_rows(values, result);
      BOOST_TEST(near(result, sums));
      kernels::add_scaled(-1, values.row(1), result);
      BOOST_TEST(near(result, doubles(values.row(0))));
    }
  });
}

BOOST_AUTO_TEST_CASE(every_kind_of_line_end_counts_once_wherever_it_falls) {
  on_each_instruction_set([] {
    for (std::size_t before = 0; before < 140; ++before) {
      const std::string start(before, 'x');
      BOOST_TEST(kernels::count_line_ends(start) == 0U);
      BOOST_TEST(kernels::count_line_ends(start + "\r") == 1U);
      BOOST_TEST(kernels::count_line_ends(start + "\r\n") == 1U);
      BOOST_TEST(kernels::count_line_ends(start + "\r\r\na\n\n\rb" + std::string(70, 'x')) == 5U);
    }
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
