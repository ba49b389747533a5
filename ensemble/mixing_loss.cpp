#include "ensemble/mixing_loss.h"

#include <algorithm>

#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/matmul.h"
#include "ensemble/linear_algebra.h"

namespace adanet {
namespace {

ConstView outputs_of(const Member& member, RowRange block) {
  return member->outputs.view().slice(block.first, block.count);
}

/// The Hessians of a block's rows, each diag(diagonal) − u·uᵀ for its row u of `coupling`, which may be empty.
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

MixingLoss::MixingLoss(const MixingTask& task)
    : task_(task), width_(task.head.logits_dimension()), block_rows_(std::max<std::size_t>(2048 / width_, 16)) {
  double squared_weights = 0;
  for (const RowRange range : task.rows) {
    for (std::size_t done = 0; done < range.count; done += block_rows_) {
      blocks_.push_back({range.first + done, std::min(block_rows_, range.count - done)});
    }
    for (std::size_t row = range.first; row < range.first + range.count; ++row) {
      const double weight = task.labels.weights.empty() ? 1 : task.labels.weights[row];
      total_weight_ += weight;
      squared_weights += weight * weight;
    }
  }
  if (total_weight_ > 0) effective_rows_ = total_weight_ * total_weight_ / squared_weights;
}

MixingLoss::Slope MixingLoss::slope(const Mixture& mixture) const {
  const std::size_t members = task_.members.size();
  Slope result{.gradient = std::vector<double>(members + mixture.bias.size())};
  Matrix logits(block_rows_, width_);
  Matrix gradients(block_rows_, width_);
  std::vector<float> by_logit(width_);
  for (const RowRange block : blocks_) {
    const View mixed = logits.view().slice(0, block.count);
    const View gradient = gradients.view().slice(0, block.count);
    mix(task_.members, mixture, block.first, mixed);
    result.loss += task_.head.total_loss(examples_of(task_.labels, block, mixed), {.gradient = gradient});
    for (std::size_t j = 0; j < members; ++j) {
      result.gradient[j] += kernels::dot(gradient.flat(), outputs_of(task_.members[j], block).flat());
    }
    if (!mixture.bias.empty()) kernels::sum_rows(gradient, by_logit);
    for (std::size_t k = 0; k < mixture.bias.size(); ++k) result.gradient[members + k] += by_logit[k];
  }
  result.loss /= total_weight_;
  for (double& value : result.gradient) value /= total_weight_;
  return result;
}

std::vector<double> MixingLoss::hessian(const Mixture& mixture, std::span<const std::size_t> members) const {
  const std::size_t count = members.size();
  const std::size_t size = count + mixture.bias.size();
  std::vector<double> values(size * size);
  const BasicView<double> upper{values.data(), size, size};

  Matrix logits(block_rows_, width_);
  Matrix diagonals(block_rows_, width_);
  Matrix couplings(block_rows_, task_.head.couples_logits() ? width_ : 0);
  Floats plain(count * block_rows_ * width_);
  Floats curved(plain.size());
  Matrix products(count, count);
  std::vector<float> by_logit(width_);
  for (const RowRange block : blocks_) {
    const View mixed = logits.view().slice(0, block.count);
    const Curvature curvature{diagonals.view().slice(0, block.count), couplings.view().slice(0, block.count)};
    mix(task_.members, mixture, block.first, mixed);
    task_.head.total_loss(examples_of(task_.labels, block, mixed),
                          {.hessian = curvature.diagonal, .coupling = curvature.coupling});
    curvature.separate();

    for (std::size_t i = 0; i < count; ++i) {
      const ConstView outputs = outputs_of(task_.members[members[i]], block);
      const View bent{curved.data() + i * mixed.size(), block.count, width_};
      std::ranges::copy(outputs.flat(), plain.data() + i * mixed.size());
      curvature.multiply(outputs, bent);
      if (!mixture.bias.empty()) kernels::sum_rows(bent, by_logit);
      for (std::size_t k = 0; k < mixture.bias.size(); ++k) upper(i, count + k) += by_logit[k];
    }
    if (count > 0) dot_rows({plain.data(), count, mixed.size()}, {curved.data(), count, mixed.size()}, products);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i; j < count; ++j) upper(i, j) += products(i, j);
    }
    if (!mixture.bias.empty()) curvature.add_to(upper, count);
  }

  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = i; j < size; ++j) upper(j, i) = upper(i, j) /= total_weight_;
  }
  return values;
}

}  // namespace adanet
