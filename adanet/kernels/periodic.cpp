#include "adanet/kernels/periodic.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/periodic.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

// Going forward through a batch, lanes run along the rows, so that any number of columns and waves fills them.
constexpr std::size_t block_rows = 256;
using Strip = std::array<float, block_rows>;

// Of 2π · turns. Whole turns drop out exactly, and minimax polynomials are then good to 1e-6 and 6e-6. Highway's own
// Sin and Cos take three times as long.
HWY_INLINE Vector cos_of(Vector turns) {
  const Vector rest = turns - hn::Round(turns);
  return polynomial(rest * rest,
                    std::array{0.999999222F, -19.7389825F, 64.9287267F, -85.2723973F, 58.7940393F, -21.0767822F});
}

HWY_INLINE Vector sin_of(Vector turns) {
  const Vector rest = turns - hn::Round(turns);
  return rest * polynomial(rest * rest, std::array{6.28305672F, -41.3312518F, 81.3672803F, -74.4802585F, 32.7851476F});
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
      const Vector cos = cos_of(hn::MulAdd(z, splat(waves.frequencies(column, w)), splat(waves.phases(column, w))));
      for (std::size_t o = 0; o < Outputs; ++o) {
        sums[o] = hn::MulAdd(cos, splat(waves.mixes(column, o * count + w)), sums[o]);
      }
    }
    for (std::size_t o = 0; o < Outputs; ++o) at.store(sums[o], outputs[o].data());
  }
  for (std::size_t row = 0; row < values.rows; ++row) {
    for (std::size_t o = 0; o < Outputs; ++o) result(row, column * Outputs + o) = outputs[o][row];
  }
}

// Here lanes run along the waves, so that the sums over rows need no adding across lanes.
template <std::size_t Outputs>
void backward_column(ConstView values, std::size_t column, const Waves<const float>& waves, ConstView result_gradient,
                     const Waves<float>& gradients) {
  const std::size_t count = waves.frequencies.columns;
  for_each_vector(count, [&](auto at) HWY_ATTR {
    const Vector frequencies = at.load(&waves.frequencies(column, 0));
    const Vector phases = at.load(&waves.phases(column, 0));
    Vector mixes[Outputs];
    Vector by_mix[Outputs];
    for (std::size_t o = 0; o < Outputs; ++o) {
      mixes[o] = at.load(&waves.mixes(column, o * count));
      by_mix[o] = hn::Zero(tag);
    }
    Vector by_frequency = hn::Zero(tag);
    Vector by_phase = hn::Zero(tag);
    for (std::size_t row = 0; row < values.rows; ++row) {
      const Vector z = splat(values(row, column));
      const Vector turns = hn::MulAdd(z, frequencies, phases);
      const Vector cos = cos_of(turns);
      const float* upstream = &result_gradient(row, column * Outputs);
      Vector by_cos = hn::Zero(tag);
      for (std::size_t o = 0; o < Outputs; ++o) {
        by_mix[o] = hn::MulAdd(splat(upstream[o]), cos, by_mix[o]);
        by_cos = hn::MulAdd(splat(upstream[o]), mixes[o], by_cos);
      }
      const Vector by_turns = by_cos * sin_of(turns);
      by_phase += by_turns;
      by_frequency = hn::MulAdd(by_turns, z, by_frequency);
    }
    const auto add = [&](View gradient, std::size_t first, Vector sums) HWY_ATTR {
      if (!gradient.empty()) at.store(at.load(&gradient(column, first)) + sums, &gradient(column, first));
    };
    const Vector minus_two_pi = splat(-2 * std::numbers::pi_v<float>);
    add(gradients.frequencies, 0, by_frequency * minus_two_pi);
    add(gradients.phases, 0, by_phase * minus_two_pi);
    for (std::size_t o = 0; o < Outputs; ++o) add(gradients.mixes, o * count, by_mix[o]);
  });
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
      const Vector cos = cos_of(hn::MulAdd(z, hn::Load(tag, next), hn::Load(tag, next + lanes)));
      for (std::size_t o = 0; o < Outputs; ++o)
        sums[o] = hn::MulAdd(cos, hn::Load(tag, next + (2 + o) * lanes), sums[o]);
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
