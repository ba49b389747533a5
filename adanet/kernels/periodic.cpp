#include "adanet/kernels/periodic.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/periodic.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

// In a batch, lanes run along the rows, so that any number of columns and waves fills them.
constexpr std::size_t block_rows = 256;
using Strip = std::array<float, block_rows>;

struct Phase {
  Vector cos;
  Vector sin;
};

// Of 2π · turns. Whole turns drop out exactly, and the half angle then lies within ±π/2, where Taylor series are good
// to 4e-6. Highway's own Sin and Cos take over twice as long.
HWY_INLINE Phase phase_of(Vector turns) {
  const Vector half = (turns - hn::Round(turns)) * splat(std::numbers::pi_v<float>);
  const Vector square = half * half;
  const Vector sin = half * polynomial(square, std::array{1.F, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880});
  const Vector cos = polynomial(square, std::array{1.F, -1.F / 2, 1.F / 24, -1.F / 720, 1.F / 40320, -1.F / 3628800});
  return {hn::NegMulAdd(sin + sin, sin, splat(1)), (sin + sin) * cos};
}

// Zero padding lets the loops use whole vectors.
HWY_INLINE void read_strip(ConstView source, std::size_t column, Strip& strip) {
  for (std::size_t row = 0; row < source.rows; ++row) strip[row] = source(row, column);
  std::fill(strip.begin() + source.rows, strip.begin() + hwy::RoundUpTo(source.rows, lanes), 0.F);
}

template <std::size_t Outputs>
void forward_column(ConstView values, std::size_t column, const Waves<const float>& waves, View result) {
  alignas(64) Strip inputs;
  alignas(64) std::array<Strip, Outputs> outputs;
  read_strip(values, column, inputs);
  const std::size_t count = waves.frequencies.columns;
  for (Whole at; at.offset < values.rows; at.offset += lanes) {
    const Vector z = at.load(inputs.data());
    Vector sums[Outputs];  // std::array drops a vector type's alignment
    for (Vector& sum : sums) sum = hn::Zero(tag);
    for (std::size_t w = 0; w < count; ++w) {
      const Phase phase = phase_of(hn::MulAdd(z, splat(waves.frequencies(column, w)), splat(waves.phases(column, w))));
      for (std::size_t o = 0; o < Outputs; ++o) {
        sums[o] = hn::MulAdd(phase.cos, splat(waves.mixes(column, o * count + w)), sums[o]);
      }
    }
    for (std::size_t o = 0; o < Outputs; ++o) at.store(sums[o], outputs[o].data());
  }
  for (std::size_t row = 0; row < values.rows; ++row) {
    for (std::size_t o = 0; o < Outputs; ++o) result(row, column * Outputs + o) = outputs[o][row];
  }
}

template <std::size_t Outputs>
void backward_column(ConstView values, std::size_t column, const Waves<const float>& waves, ConstView result_gradient,
                     const Waves<float>& gradients) {
  alignas(64) Strip inputs;
  alignas(64) std::array<Strip, Outputs> upstream;
  read_strip(values, column, inputs);
  for (std::size_t o = 0; o < Outputs; ++o) read_strip(result_gradient, column * Outputs + o, upstream[o]);
  const auto add = [column](View gradient, std::size_t index, Vector sums) HWY_ATTR {
    if (!gradient.empty()) gradient(column, index) += sum_of_lanes(sums);
  };
  const std::size_t count = waves.frequencies.columns;
  for (std::size_t w = 0; w < count; ++w) {
    Vector by_frequency = hn::Zero(tag);
    Vector by_phase = hn::Zero(tag);
    Vector by_mix[Outputs];
    for (Vector& sum : by_mix) sum = hn::Zero(tag);
    for (Whole at; at.offset < values.rows; at.offset += lanes) {
      const Vector z = at.load(inputs.data());
      const Phase phase = phase_of(hn::MulAdd(z, splat(waves.frequencies(column, w)), splat(waves.phases(column, w))));
      Vector by_cos = hn::Zero(tag);
      for (std::size_t o = 0; o < Outputs; ++o) {
        const Vector gradient = at.load(upstream[o].data());
        by_mix[o] = hn::MulAdd(gradient, phase.cos, by_mix[o]);
        by_cos = hn::MulAdd(gradient, splat(waves.mixes(column, o * count + w)), by_cos);
      }
      by_phase = hn::MulAdd(by_cos, phase.sin, by_phase);
      by_frequency = hn::MulAdd(by_cos * phase.sin, z, by_frequency);
    }
    const Vector minus_two_pi = splat(-2 * std::numbers::pi_v<float>);
    add(gradients.frequencies, w, by_frequency * minus_two_pi);
    add(gradients.phases, w, by_phase * minus_two_pi);
    for (std::size_t o = 0; o < Outputs; ++o) add(gradients.mixes, o * count + w, by_mix[o]);
  }
}

/// Calls `body(outputs, first row, rows, column)` with the number of outputs as a constant, to keep sums in registers.
template <std::size_t Outputs = most_periodic_outputs, class Body>
void for_each_strip(ConstView values, const Waves<const float>& waves, const Body& body) {
  if constexpr (Outputs > 1) {
    if (waves.mixes.columns < Outputs * waves.frequencies.columns)
      return for_each_strip<Outputs - 1>(values, waves, body);
  }
  for (std::size_t first = 0; first < values.rows; first += block_rows) {
    for (std::size_t column = 0; column < values.columns; ++column) {
      body(std::integral_constant<std::size_t, Outputs>(), first, std::min(block_rows, values.rows - first), column);
    }
  }
}

void periodic_forward(ConstView values, const Waves<const float>& waves, View result) {
  for_each_strip(values, waves, [&](auto outputs, std::size_t first, std::size_t rows, std::size_t column) {
    forward_column<decltype(outputs)::value>(values.slice(first, rows), column, waves, result.slice(first, rows));
  });
}

void lay_out(const Waves<const float>& waves, RowWaves& layout) {
  const auto append = [&](ConstView parameter, std::size_t first_column, std::size_t index) {
    for (std::size_t column = first_column; column < first_column + lanes; ++column)
      layout.values.push_back(column < parameter.rows ? parameter(column, index) : 0);
  };
  for (std::size_t first = 0; first < waves.frequencies.rows; first += lanes) {
    for (std::size_t w = 0; w < layout.count; ++w) {
      append(waves.frequencies, first, w);
      append(waves.phases, first, w);
      for (std::size_t o = 0; o < layout.outputs; ++o) append(waves.mixes, first, o * layout.count + w);
    }
  }
}

template <std::size_t Outputs = most_periodic_outputs>
void forward_row(std::span<const float> row, const RowWaves& waves, std::span<float> result) {
  if constexpr (Outputs > 1) {
    if (waves.outputs < Outputs) return forward_row<Outputs - 1>(row, waves, result);
  }
  const float* next = waves.values.data();
  for_each_vector(row.size(), [&](auto at) HWY_ATTR {
    const Vector z = at.load(row.data());
    Vector sums[Outputs];
    for (Vector& sum : sums) sum = hn::Zero(tag);
    for (std::size_t w = 0; w < waves.count; ++w, next += (2 + Outputs) * lanes) {
      const Phase phase = phase_of(hn::MulAdd(z, hn::Load(tag, next), hn::Load(tag, next + lanes)));
      for (std::size_t o = 0; o < Outputs; ++o)
        sums[o] = hn::MulAdd(phase.cos, hn::Load(tag, next + (2 + o) * lanes), sums[o]);
    }
    std::array<std::array<float, lanes>, Outputs> outputs;
    for (std::size_t o = 0; o < Outputs; ++o) hn::StoreU(sums[o], tag, outputs[o].data());
    for (std::size_t lane = 0; lane < std::min(lanes, row.size() - at.offset); ++lane) {
      for (std::size_t o = 0; o < Outputs; ++o) result[(at.offset + lane) * Outputs + o] = outputs[o][lane];
    }
  });
}

void periodic_row(std::span<const float> row, const RowWaves& waves, std::span<float> result) {
  forward_row(row, waves, result);
}

void periodic_backward(ConstView values, const Waves<const float>& waves, ConstView result_gradient,
                       const Waves<float>& gradients) {
  for (const View gradient : {gradients.frequencies, gradients.phases, gradients.mixes}) {
    std::ranges::fill(gradient.flat(), 0.F);
  }
  for_each_strip(values, waves, [&](auto outputs, std::size_t first, std::size_t rows, std::size_t column) {
    backward_column<decltype(outputs)::value>(values.slice(first, rows), column, waves,
                                              result_gradient.slice(first, rows), gradients);
  });
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(periodic_forward);
HWY_EXPORT(lay_out);
HWY_EXPORT(periodic_row);
HWY_EXPORT(periodic_backward);

RowWaves::RowWaves(const Waves<const float>& waves)
    : count(waves.frequencies.columns), outputs(waves.mixes.columns / count) {
  HWY_DYNAMIC_DISPATCH(lay_out)(waves, *this);
}

void periodic_row(std::span<const float> row, const RowWaves& waves, std::span<float> result) {
  HWY_DYNAMIC_DISPATCH(periodic_row)(row, waves, result);
}

void periodic_forward(ConstView values, const Waves<const float>& waves, View result) {
  HWY_DYNAMIC_DISPATCH(periodic_forward)(values, waves, result);
}

void periodic_backward(ConstView values, const Waves<const float>& waves, ConstView result_gradient,
                       const Waves<float>& gradients) {
  HWY_DYNAMIC_DISPATCH(periodic_backward)(values, waves, result_gradient, gradients);
}

}  // namespace adanet::kernels
#endif
