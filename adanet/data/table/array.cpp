#include "adanet/data/table/array.h"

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
  const char* const bytes = array.bytes.data() + row * values.size() * array.value_bytes;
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

void Array::transpose(std::span<const std::size_t> order, const Deadline& deadline) {
  const std::size_t rank = shape.size();
  std::vector<std::size_t> strides(rank);
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), value_bytes, std::multiplies());
  const std::vector<std::size_t> old_shape = shape;
  for (std::size_t i = 0; i < rank; ++i) shape[i] = old_shape[order[i]];

  std::string moved(bytes.size(), '\0');
  std::vector<std::size_t> position(rank);
  for (std::size_t from = 0, to = 0; to < moved.size(); to += value_bytes) {
    if (to % (std::size_t{1} << 20U) == 0) deadline.throw_if_passed();
    std::memcpy(moved.data() + to, bytes.data() + from, value_bytes);
    for (std::size_t i = rank; i-- > 0;) {  // like an odometer
      from += strides[order[i]];
      if (++position[i] < shape[i]) break;
      from -= shape[i] * strides[order[i]];
      position[i] = 0;
    }
  }
  bytes = std::move(moved);
}

}  // namespace adanet
