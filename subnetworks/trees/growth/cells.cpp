#include "subnetworks/trees/growth/cells.h"

#include <algorithm>
#include <cmath>

#include "adanet/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/growth/cells.cpp"
#include <hwy/foreach_target.h>

#include "subnetworks/trees/growth/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

double sum_of_magnitudes(std::span<const float> values) {
  constexpr std::size_t run = 4096;  // short enough for float32 sums
  double total = 0;
  for (std::size_t first = 0; first < values.size(); first += run) {
    Vector sum = hn::Zero(tag);
    for_each_vector(std::min(run, values.size() - first),
                    [&](auto at) HWY_ATTR { sum += hn::Abs(at.load(values.data() + first)); });
    total += sum_of_lanes(sum);
  }
  return total;
}

struct Scaled {
  ConstView values;
  float scale = 1;

  template <class At>
  HWY_INLINE SumVector rounded(At at, std::size_t row) const {
    return hn::NearestInt(at.load(values.row(row).data()) * splat(scale));
  }
};

void write_cells(Scaled gradients, Scaled hessians, CellLayout layout, Sum* cells) {
  const std::size_t rows = gradients.values.rows;
  const std::size_t width = layout.width();
  std::size_t row = 0;
  for (const kernels::HWY_NAMESPACE::Whole at; layout.outputs == 1 && row + lanes <= rows; row += lanes) {
    hn::StoreInterleaved4(gradients.rounded(at, row), hessians.rounded(at, row), hn::Set(sum_tag, 1), hn::Zero(sum_tag),
                          sum_tag, cells + row * width);
  }
  // A part's last vector spills zeros over what follows it, which is therefore written afterwards.
  for (; row < rows; ++row) {
    const auto write = [&](const Scaled& part, Sum* sums) HWY_ATTR {
      for_each_vector(layout.outputs,
                      [&](auto at) HWY_ATTR { hn::StoreU(part.rounded(at, row), sum_tag, sums + at.offset); });
    };
    Sum* cell = cells + row * width;
    write(gradients, cell);
    write(hessians, cell + layout.outputs);
    cell[layout.count_channel()] = 1;
  }
}

void assign_cells(ConstView gradients, ConstView hessians, float gradient_scale, float hessian_scale, Sum* cells) {
  write_cells({gradients, gradient_scale}, {hessians, hessian_scale}, {gradients.columns}, cells);
}

void sum_cells(const RowCells& cells, std::span<const Row> rows, Sum* total) {
  with_cell_ops(cells.layout(), [&](auto ops) HWY_ATTR {
    for (std::size_t i = 0; i < ops.width(); i += ops.step) {
      auto sum = hn::Zero(ops.part_tag);
      for (const Row row : rows) sum += hn::Load(ops.part_tag, cells.data() + row * ops.width() + i);
      hn::Store(sum, ops.part_tag, total + i);
    }
  });
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(sum_of_magnitudes);
HWY_EXPORT(assign_cells);
HWY_EXPORT(sum_cells);

namespace {

constexpr std::size_t block_rows = 1U << 15U;

/// The power of two that brings the sum of the magnitudes just under 2³⁰, which leaves room for rounding.
float scale_for(ConstView values) {
  const double total = parallel_sum(values.rows, block_rows, [&](std::size_t first, std::size_t count) {
    return HWY_DYNAMIC_DISPATCH(sum_of_magnitudes)(values.slice(first, count).flat());
  });
  return std::isfinite(total) ? std::ldexp(1.F, 29 - std::ilogb(std::max(total, 1e-20))) : 1;
}

}  // namespace

void RowCells::assign(ConstView gradients, ConstView hessians) {
  gradient_scale_ = scale_for(gradients);
  hessian_scale_ = scale_for(hessians);
  const auto write = [&](std::size_t first, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(assign_cells)(gradients.slice(first, count), hessians.slice(first, count), gradient_scale_,
                                       hessian_scale_, &cells_[first * layout_.width()]);
  };
  // Several outputs spill zeros over the next row, which must therefore be written afterwards.
  parallel_blocks(gradients.rows, layout_.outputs == 1 ? block_rows : gradients.rows, write);
}

void RowCells::sum(std::span<const Row> rows, Sum* total) const { HWY_DYNAMIC_DISPATCH(sum_cells)(*this, rows, total); }

bool RowCells::are_alike(std::span<const Row> rows) const {
  const auto cell = [this, width = layout_.width()](Row row) { return &cells_[row * width]; };
  return std::ranges::all_of(
      rows, [&](Row row) { return std::equal(cell(row), cell(row) + layout_.channels(), cell(rows.back())); });
}

}  // namespace adanet::trees
#endif
