#include "ensemble/mixing_loss.h"

#include <algorithm>

#include "adanet/base/columns.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/elementwise.h"
#include "adanet/kernels/products/matmul.h"
#include "adanet/linalg/linear_algebra.h"

namespace adanet {
namespace {

ConstView rows_of(ConstView term, RowRange rows) { return term.slice(rows.first, rows.count); }

/// The Hessians of some rows, each diag(diagonal) − u·uᵀ for its row u of `coupling`, which may be empty.
struct Curvature {
  View diagonal;
  View coupling;

  /// The head gives the whole diagonal, of which the coupling explains a part.
  void separate() const {
    for (std::size_t i = 0; i < coupling.size(); ++i) diagonal.data[i] += coupling.data[i] * coupling.data[i];
  }

  void multiply(ConstView direction, View result) const {
    kernels::combine(kernels::Arithmetic::multiply, diagonal, direction, result);
    for (std::size_t row = 0; !coupling.empty() && row < coupling.rows; ++row) {
      const auto along = static_cast<float>(kernels::dot(coupling.row(row), direction.row(row)));
      kernels::add_scaled(-along, coupling.row(row), result.row(row));
    }
  }

  /// Adds up the rows' Hessians themselves, which is the Hessian of a bias.
  void add_to(BasicView<double> hessian, std::size_t corner) const {
    const std::size_t width = diagonal.columns;
    std::vector<float> sums(width);
    kernels::sum_rows(diagonal, sums);
    for (std::size_t a = 0; a < width; ++a) hessian(corner + a, corner + a) += sums[a];
    if (coupling.empty()) return;
    Matrix products(width, width);
    kernels::matmul(kernels::transposed(coupling), {coupling}, products);
    for (std::size_t a = 0; a < width; ++a) {
      for (std::size_t b = a; b < width; ++b) hessian(corner + a, corner + b) -= products(a, b);
    }
  }
};

}  // namespace

void mix(const MixingBlock& block, const Coefficients& coefficients, std::size_t first_row, View logits) {
  const std::vector<float> bias(coefficients.bias.begin(), coefficients.bias.end());
  std::ranges::fill(logits.flat(), 0.F);
  for (std::size_t j = 0; j < block.terms.size(); ++j) {
    const auto weight = static_cast<float>(coefficients.weights[j]);
    if (weight != 0) kernels::add_scaled(weight, block.terms[j].slice(first_row, logits.rows).flat(), logits.flat());
  }
  if (!bias.empty()) kernels::combine(kernels::Arithmetic::add, logits, {bias.data(), 1, bias.size()}, logits);
}

MixingLoss::MixingLoss(const MixingTask& task, const MixingBlock& block)
    : task_(task), block_(block), width_(block.logits) {
  const std::size_t most_rows = std::max<std::size_t>(2048 / width_, 16);
  double squared_weights = 0;
  for (const RowRange range : task.rows) {
    for (std::size_t done = 0; done < range.count; done += most_rows) {
      pieces_.push_back({range.first + done, std::min(most_rows, range.count - done)});
    }
    for (std::size_t row = range.first; row < range.first + range.count; ++row) {
      const double weight = task.labels.weights.empty() ? 1 : task.labels.weights[row];
      total_weight_ += weight;
      squared_weights += weight * weight;
    }
  }
  for (const RowRange piece : pieces_) piece_rows_ = std::max(piece_rows_, piece.count);
  if (total_weight_ > 0) effective_rows_ = total_weight_ * total_weight_ / squared_weights;
}

double MixingLoss::evaluate(const Coefficients& coefficients, RowRange rows, View mixed,
                            const Derivatives& derivatives) const {
  mix(block_, coefficients, rows.first, mixed);
  if (block_.surroundings.empty()) return task_.head.total_loss(examples_of(task_.labels, rows, mixed), derivatives);

  Matrix logits(rows_of(block_.surroundings, rows));
  write_columns(mixed, logits, block_.first_logit);
  const auto whole = [&](View part) { return Matrix(rows.count, part.empty() ? 0 : logits.columns()); };
  Matrix gradient = whole(derivatives.gradient);
  Matrix diagonal = whole(derivatives.hessian);
  Matrix coupling = whole(derivatives.coupling);
  const double loss = task_.head.total_loss(examples_of(task_.labels, rows, logits), {gradient, diagonal, coupling});
  read_columns(gradient, block_.first_logit, derivatives.gradient);
  read_columns(diagonal, block_.first_logit, derivatives.hessian);
  read_columns(coupling, block_.first_logit, derivatives.coupling);
  return loss;
}

MixingLoss::Slope MixingLoss::slope(const Coefficients& coefficients) const {
  const std::size_t terms = block_.terms.size();
  Slope result{.gradient = std::vector<double>(terms + coefficients.bias.size())};
  Matrix logits(piece_rows_, width_);
  Matrix gradients(piece_rows_, width_);
  std::vector<float> by_logit(width_);
  for (const RowRange piece : pieces_) {
    const View mixed = logits.view().slice(0, piece.count);
    const View gradient = gradients.view().slice(0, piece.count);
    result.loss += evaluate(coefficients, piece, mixed, {.gradient = gradient});
    for (std::size_t j = 0; j < terms; ++j) {
      result.gradient[j] += kernels::dot(gradient.flat(), rows_of(block_.terms[j], piece).flat());
    }
    if (!coefficients.bias.empty()) kernels::sum_rows(gradient, by_logit);
    for (std::size_t k = 0; k < coefficients.bias.size(); ++k) result.gradient[terms + k] += by_logit[k];
  }
  result.loss /= total_weight_;
  for (double& value : result.gradient) value /= total_weight_;
  return result;
}

std::vector<double> MixingLoss::hessian(const Coefficients& coefficients, std::span<const std::size_t> terms) const {
  const std::size_t count = terms.size();
  const std::size_t size = count + coefficients.bias.size();
  std::vector<double> values(size * size);
  const BasicView<double> upper{values.data(), size, size};

  Matrix logits(piece_rows_, width_);
  Matrix diagonals(piece_rows_, width_);
  Matrix couplings(piece_rows_, task_.head.couples_logits() && width_ > 1 ? width_ : 0);
  Floats plain(count * piece_rows_ * width_);
  Floats curved(plain.size());
  Matrix products(count, count);
  std::vector<float> by_logit(width_);
  for (const RowRange piece : pieces_) {
    const View mixed = logits.view().slice(0, piece.count);
    const Curvature curvature{diagonals.view().slice(0, piece.count), couplings.view().slice(0, piece.count)};
    evaluate(coefficients, piece, mixed, {.hessian = curvature.diagonal, .coupling = curvature.coupling});
    curvature.separate();

    for (std::size_t i = 0; i < count; ++i) {
      const ConstView outputs = rows_of(block_.terms[terms[i]], piece);
      const View bent{curved.data() + i * mixed.size(), piece.count, width_};
      std::ranges::copy(outputs.flat(), plain.data() + i * mixed.size());
      curvature.multiply(outputs, bent);
      if (!coefficients.bias.empty()) kernels::sum_rows(bent, by_logit);
      for (std::size_t k = 0; k < coefficients.bias.size(); ++k) upper(i, count + k) += by_logit[k];
    }
    if (count > 0) dot_rows({plain.data(), count, mixed.size()}, {curved.data(), count, mixed.size()}, products);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i; j < count; ++j) upper(i, j) += products(i, j);
    }
    if (!coefficients.bias.empty()) curvature.add_to(upper, count);
  }

  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = i; j < size; ++j) upper(j, i) = upper(i, j) /= total_weight_;
  }
  return values;
}

}  // namespace adanet
