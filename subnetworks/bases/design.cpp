#include "subnetworks/bases/design.h"

#include <algorithm>
#include <cmath>

#include "adanet/base/parallel.h"
#include "adanet/data/split/sample_positions.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/products/matmul.h"

namespace adanet {

namespace {

constexpr std::size_t rows_in_a_task = 1U << 14U;

/// Adds up what `write(first, count, part)` writes for each block of rows, in order, and so alike on any threads.
template <class Write>
void sum_over_blocks(std::size_t rows, View total, const Write& write) {
  constexpr std::size_t blocks_at_once = 16;
  std::vector<double> sums(total.size());
  for (std::size_t start = 0; start < rows; start += blocks_at_once * rows_in_a_task) {
    const std::size_t some_rows = std::min(blocks_at_once * rows_in_a_task, rows - start);
    std::vector<Matrix> parts((some_rows - 1) / rows_in_a_task + 1, Matrix(total.rows, total.columns));
    parallel_blocks(some_rows, rows_in_a_task, [&](std::size_t first, std::size_t count) {
      write(start + first, count, parts[first / rows_in_a_task].view());
    });
    for (const Matrix& part : parts) std::ranges::transform(sums, part.flat(), sums.begin(), std::plus());
  }
  std::ranges::copy(sums, total.data);
}

}  // namespace

Design::Design(const BuildContext& context, Value dense, std::span<const TermList> lists)
    : dense_(predict(context.graph(), dense.id(), context.problem().data.features, context.fold().training,
                     context.job().deadline)),
      means_(dense.width()),
      columns_(dense_columns()) {
  sum_over_blocks(rows(), {means_.data(), 1, means_.size()}, [&](std::size_t first, std::size_t count, View part) {
    kernels::sum_rows(dense_.view().slice(first, count), part.flat());
  });
  kernels::scale(1 / static_cast<float>(rows()), means_, means_);
  parallel_blocks(rows(), rows_in_a_task, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row)
      std::ranges::transform(dense_.row(row), means_, dense_.row(row).begin(), std::minus());
  });
  if (!lists.empty()) add_terms(context, lists);
}

void Design::add_terms(const BuildContext& context, std::span<const TermList> lists) {
  std::vector<std::span<const float>> weights;
  for (const TermList& list : lists) columns_ += weights.emplace_back(term_weights(context.problem(), list)).size();
  for (const Row row : context.fold().training) {
    for (std::size_t i = 0, first_column = dense_columns(); i < lists.size(); first_column += weights[i++].size()) {
      const std::size_t first_entry = entries_.size();
      float squares = 0;
      for (const float listed : context.problem().data.features.row(row).subspan(lists[i].first, lists[i].count)) {
        const auto code = static_cast<std::size_t>(listed);
        if (code == 0) continue;
        entries_.push_back({static_cast<std::uint32_t>(first_column + code), weights[i][code]});
        squares += weights[i][code] * weights[i][code];
      }
      for (Entry& entry : std::span(entries_).subspan(first_entry)) entry.value /= std::sqrt(squares);
    }
    row_starts_.push_back(entries_.size());
  }
}

Matrix Design::times(ConstView weights) const {
  Matrix product = Matrix::unset(rows(), weights.columns);
  parallel_blocks(rows(), rows_in_a_task, [&](std::size_t first, std::size_t count) {
    const View part = product.view().slice(first, count);
    const std::span<const float> bias = weights.row(dense_.columns());
    if (dense_.columns() > 0)
      return kernels::matmul({dense_.view().slice(first, count)}, {weights.slice(0, dense_.columns())}, part, bias);
    for (std::size_t row = 0; row < count; ++row) std::ranges::copy(bias, part.row(row).begin());
  });
  for (std::size_t row = 0; row < rows() && !entries_.empty(); ++row) {
    for (std::size_t k = 0; k < weights.columns; ++k) {
      float sum = 0;
      for (const Entry& entry : entries_of(row)) sum += entry.value * weights(entry.column, k);
      product(row, k) += sum;
    }
  }
  return product;
}

Matrix Design::transposed_times(ConstView values) const {
  Matrix sums(columns_, values.columns);
  const View product = sums;
  sum_over_blocks(rows(), product.slice(0, dense_columns()), [&](std::size_t first, std::size_t count, View part) {
    const ConstView own = values.slice(first, count);
    kernels::matmul(kernels::transposed(dense_.view().slice(first, count)), {own}, part.slice(0, dense_.columns()));
    kernels::sum_rows(own, part.row(dense_.columns()));
  });
  for (std::size_t row = 0; row < rows() && !entries_.empty(); ++row) {
    for (std::size_t k = 0; k < values.columns; ++k) {
      for (const float value = values(row, k); const Entry& entry : entries_of(row))
        product(entry.column, k) += entry.value * value;
    }
  }
  return sums;
}

std::vector<double> Design::dense_curvature(ConstView hessians, std::size_t logit) const {
  constexpr std::size_t rows_for_each_column = 40;
  constexpr std::size_t block = 512;  // short enough for float32 sums
  const std::size_t size = dense_columns();
  const std::vector<Row> sample = sample_positions(rows(), rows_for_each_column * size + 20'000);
  const float stands_for = static_cast<float>(rows()) / static_cast<float>(sample.size());
  std::vector<double> sums(size * size);
  Matrix scaled(block, size);
  Matrix part(size, size);
  for (std::size_t first = 0; first < sample.size(); first += block) {
    const View some = scaled.view().slice(0, std::min(block, sample.size() - first));
    for (std::size_t i = 0; i < some.rows; ++i) {
      const Row row = sample[first + i];
      const float size_of_one = some.row(i).back() = std::sqrt(stands_for * std::max(hessians(row, logit), 0.F));
      kernels::scale(size_of_one, dense_.row(row), some.row(i).first(dense_.columns()));
    }
    kernels::matmul(kernels::transposed(some), {some}, part);
    std::ranges::transform(sums, part.flat(), sums.begin(), std::plus());
  }
  if (sample.size() == rows()) return sums;
  // The sample may miss a rare level, whose step would then be far too long.
  Matrix diagonal(1, size);
  sum_over_blocks(rows(), diagonal, [&](std::size_t first, std::size_t count, View squares) {
    for (std::size_t row = first; row < first + count; ++row) {
      const float hessian = hessians(row, logit);
      std::ranges::transform(dense_.row(row), squares.flat(), squares.data,
                             [&](float value, float sum) { return sum + hessian * value * value; });
      squares.flat().back() += hessian;
    }
  });
  for (std::size_t i = 0; i < size; ++i) sums[i * (size + 1)] = std::max<double>(sums[i * (size + 1)], diagonal(0, i));
  return sums;
}

Matrix Design::sparse_curvature(ConstView hessians) const {
  Matrix sums(columns_, hessians.columns);
  for (std::size_t row = 0; row < rows(); ++row) {
    for (const Entry& entry : entries_of(row)) {
      for (std::size_t k = 0; k < hessians.columns; ++k)
        sums(entry.column, k) += entry.value * entry.value * hessians(row, k);
    }
  }
  return sums;
}

}  // namespace adanet
