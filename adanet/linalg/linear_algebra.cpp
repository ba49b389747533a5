#include "adanet/linalg/linear_algebra.h"

#include <algorithm>
#include <array>

#include <xtensor-blas/xblas.hpp>
#include <xtensor-blas/xlapack.hpp>
#if __has_include(<xtensor/xadapt.hpp>)
#include <xtensor/xadapt.hpp>
#include <xtensor/xtensor.hpp>
#else
#include <xtensor/containers/xadapt.hpp>
#include <xtensor/containers/xtensor.hpp>
#endif

extern "C" void openblas_set_num_threads(int threads);

namespace adanet {
namespace {

template <class T>
auto adapt(BasicView<T> view) {
  return xt::adapt(static_cast<T*>(view.data), view.size(), xt::no_ownership(), std::array{view.rows, view.columns});
}

}  // namespace

void use_one_blas_thread() { openblas_set_num_threads(1); }

void dot_rows(ConstView a, ConstView b, View product) {
  auto result = adapt(product);
  xt::blas::gemm(adapt(a), adapt(b), result, false, true);
}

bool solve_positive_definite(std::span<const double> matrix, std::span<double> values) {
  auto factor = xt::xtensor<double, 2, xt::layout_type::column_major>::from_shape({values.size(), values.size()});
  auto solution = xt::xtensor<double, 1, xt::layout_type::column_major>::from_shape({values.size()});
  std::ranges::copy(matrix, factor.data());
  std::ranges::copy(values, solution.data());
  if (xt::lapack::potr(factor, 'L') != 0 || xt::lapack::potrs(factor, solution, 'L') != 0) return false;
  std::copy_n(solution.data(), values.size(), values.begin());
  return true;
}

}  // namespace adanet
