#include "adanet/data/table/array.h"
#include "adanet/linalg/xtensor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>

namespace adanet {
namespace {

template <class Stored, class Number>
void convert(const char* bytes, std::span<Number> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    Stored stored{};
    std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
    if constexpr (std::is_floating_point_v<Stored>) {
      const bool fits = std::abs(stored) <= std::numeric_limits<Number>::max();
      values[i] = fits ? static_cast<Number>(stored) : std::numeric_limits<Number>::quiet_NaN();
    } else {
      values[i] = static_cast<Number>(stored);
    }
  }
}

template <class Number>
void convert_row(const Array& array, std::size_t row, std::span<Number> values) {
  const char* const bytes = array.bytes.data() + (row - array.first_row) * values.size() * array.value_bytes;
  const auto integers = [&]<class Unsigned>(Unsigned /*any*/) {
    if (array.kind == Array::Kind::unsigned_integer) return convert<Unsigned>(bytes, values);
    return convert<std::make_signed_t<Unsigned>>(bytes, values);
  };
  const bool real = array.kind == Array::Kind::real;
  switch (array.value_bytes) {
    case 1: return integers(std::uint8_t{});
    case 2: return integers(std::uint16_t{});
    case 4: return real ? convert<float>(bytes, values) : integers(std::uint32_t{});
    default: return real ? convert<double>(bytes, values) : integers(std::uint64_t{});
  }
}

using Dimensions = std::array<std::size_t, 4>;

template <std::size_t ValueBytes>
void transpose_values(std::string& bytes, const Dimensions& shape, const Dimensions& order) {
  struct Stored {
    std::array<char, ValueBytes> bytes;
  };
  const auto values =
      xt::adapt(reinterpret_cast<Stored*>(bytes.data()), bytes.size() / ValueBytes, xt::no_ownership(), shape);
  const auto transposed = xt::transpose(values, order);
  std::string moved(bytes.size(), '\0');
  std::copy(transposed.begin(), transposed.end(), reinterpret_cast<Stored*>(moved.data()));
  bytes = std::move(moved);
}

}  // namespace

std::size_t Array::row_size() const {
  return std::accumulate(shape.begin() + 1, shape.end(), std::size_t{1}, std::multiplies());
}

std::optional<ImageShape> Array::image() const {
  if (shape.size() < 3) return std::nullopt;
  return ImageShape{shape[1], shape[2], shape.size() > 3 ? shape[3] : 1};
}

void Array::read_row(std::size_t row, std::span<float> values) const { convert_row(*this, row, values); }
void Array::read_row(std::size_t row, std::span<double> values) const { convert_row(*this, row, values); }

void Array::transpose(std::span<const std::size_t> order) {
  // Padded with dimensions of one, so that one fixed rank serves every array.
  Dimensions padded_shape{1, 1, 1, 1};
  Dimensions padded_order{0, 1, 2, 3};
  std::ranges::copy(shape, padded_shape.begin());
  std::ranges::copy(order, padded_order.begin());
  std::ranges::transform(order, shape.begin(), [&](std::size_t dimension) { return padded_shape[dimension]; });
  if (bytes.empty()) return;
  switch (value_bytes) {
    case 1: return transpose_values<1>(bytes, padded_shape, padded_order);
    case 2: return transpose_values<2>(bytes, padded_shape, padded_order);
    case 4: return transpose_values<4>(bytes, padded_shape, padded_order);
    default: return transpose_values<8>(bytes, padded_shape, padded_order);
  }
}

}  // namespace adanet
