#include "subnetworks/bases/design.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/split/sample_positions.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/products/matmul.h"

namespace adanet {

Design::Design(const BuildContext& context, Value dense, std::span<const TermList> lists)
    : dense_(context.fold().training.size(), dense.width() + 1), means_(dense.width()), columns_(dense_.columns()) {
  const Matrix plain = predict(context.graph(), dense.id(), context.problem().data.features, context.fold().training,
                               context.job().deadline);
  kernels::sum_rows(plain, means_);
  kernels::scale(1 / static_cast<float>(rows()), means_, means_);
  for (std::size_t row = 0; row < rows(); ++row) {
    std::ranges::transform(plain.row(row), means_, dense_.row(row).begin(), std::minus());
    dense_.row(row).back() = 1;
  }
  add_terms(context, lists);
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
  Matrix product(rows(), weights.columns);
  kernels::matmul({dense_}, {weights.slice(0, dense_columns())}, product);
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
  kernels::matmul(kernels::transposed(dense_), {values}, product.slice(0, dense_columns()));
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
      kernels::scale(std::sqrt(stands_for * std::max(hessians(row, logit), 0.F)), dense_.row(row), some.row(i));
    }
    kernels::matmul(kernels::transposed(some), {some}, part);
    std::ranges::transform(sums, part.flat(), sums.begin(), std::plus());
  }
  // The sample may miss a rare level, whose step would then be far too long.
  std::vector<double> diagonal(size);
  for (std::size_t row = 0; row < rows() && stands_for > 1; ++row) {
    for (std::size_t i = 0; i < size; ++i) diagonal[i] += hessians(row, logit) * dense_(row, i) * dense_(row, i);
  }
  for (std::size_t i = 0; i < size; ++i) sums[i * (size + 1)] = std::max(sums[i * (size + 1)], diagonal[i]);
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
