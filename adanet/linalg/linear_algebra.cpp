#include "adanet/linalg/linear_algebra.h"

#include <algorithm>
#include <mutex>

#include <xtensor-blas/xblas.hpp>
#include <xtensor-blas/xlapack.hpp>

#include "adanet/linalg/xtensor.h"

extern "C" int openblas_get_num_threads();
extern "C" void openblas_set_num_threads(int threads);

namespace adanet {
namespace {

struct BlasThreads {
  std::mutex mutex;
  int holders = 0;
  int of_host = 1;
};

BlasThreads& blas_threads() {
  static BlasThreads threads;
  return threads;
}

}  // namespace

OneBlasThread::OneBlasThread() {
  auto& [mutex, holders, of_host] = blas_threads();
  const std::scoped_lock lock(mutex);
  if (holders++ == 0) of_host = openblas_get_num_threads();
  openblas_set_num_threads(1);
}

OneBlasThread::~OneBlasThread() {
  auto& [mutex, holders, of_host] = blas_threads();
  const std::scoped_lock lock(mutex);
  if (--holders == 0) openblas_set_num_threads(of_host);
}

void dot_rows(ConstView a, ConstView b, View product) {
  const OneBlasThread one_thread;
  auto result = as_xtensor(product);
  xt::blas::gemm(as_xtensor(a), as_xtensor(b), result, false, true);
}

bool solve_positive_definite(std::span<const double> matrix, std::span<double> values) {
  auto factor = xt::xtensor<double, 2, xt::layout_type::column_major>::from_shape({values.size(), values.size()});
  auto solution = xt::xtensor<double, 1, xt::layout_type::column_major>::from_shape({values.size()});
  std::ranges::copy(matrix, factor.data());
  std::ranges::copy(values, solution.data());
  const OneBlasThread one_thread;
  if (xt::lapack::potr(factor, 'L') != 0 || xt::lapack::potrs(factor, solution, 'L') != 0) return false;
  std::copy_n(solution.data(), values.size(), values.begin());
  return true;
}

bool invert_positive_definite(std::span<double> matrix, std::size_t size) {
  const auto rows = static_cast<xt::blas_index_t>(size);
  const OneBlasThread one_thread;
  if (cxxlapack::potrf('L', rows, matrix.data(), rows) != 0 || cxxlapack::potri('L', rows, matrix.data(), rows) != 0)
    return false;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) matrix[i * size + j] = matrix[j * size + i];
  }
  return true;
}

}  // namespace adanet
