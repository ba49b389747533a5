#include "adanet/data/array_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/base/machine.h"
#include "adanet/base/text.h"
#include "adanet/data/limits.h"

namespace adanet {
namespace {

using Kind = Array::Kind;

constexpr std::string_view npy_signature = "\x93NUMPY";

struct Header {
  Array array;
  bool big_endian = false;
  bool first_dimension_fastest = false;
};

[[noreturn]] void refuse(const ByteSource& source, std::string_view fault) {
  throw InputError(fmt::format("{}: {}", source.name(), fault));
}

std::string take(ByteSource& source, std::size_t count) {
  std::string bytes;
  if (!source.read(count, bytes)) refuse(source, "the file ends inside its header");
  return bytes;
}

std::size_t take_integer(ByteSource& source, std::size_t size, bool big_endian) {
  std::string bytes = take(source, size);
  if (!big_endian) std::ranges::reverse(bytes);
  std::size_t value = 0;
  for (const char byte : bytes) value = value * 256 + static_cast<unsigned char>(byte);
  return value;
}

std::optional<Array> idx_type(char code) {
  switch (code) {
    case 0x08: return Array{Kind::unsigned_integer, 1};
    case 0x09: return Array{Kind::signed_integer, 1};
    case 0x0B: return Array{Kind::signed_integer, 2};
    case 0x0C: return Array{Kind::signed_integer, 4};
    case 0x0D: return Array{Kind::real, 4};
    case 0x0E: return Array{Kind::real, 8};
    default: return std::nullopt;
  }
}

// Two zero bytes, the type, the rank, and each dimension in four bytes.
Header read_idx_header(ByteSource& source) {
  Header header{.array = idx_type(take(source, 3)[2]).value_or(Array()), .big_endian = true};
  header.array.shape.resize(take_integer(source, 1, true));
  for (std::size_t& size : header.array.shape) size = take_integer(source, 4, true);
  return header;
}

/// What follows a key in a Python dictionary such as {'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }.
std::string_view value_of(const ByteSource& source, std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse(source, fmt::format("the .npy header has no '{}'", key));
  return trim(dictionary.substr(colon + 1));
}

std::vector<std::size_t> parse_shape(const ByteSource& source, std::string_view text) {
  const std::size_t closing = text.find(')');
  if (!text.starts_with('(') || closing == std::string_view::npos) refuse(source, "the .npy header's shape is damaged");
  std::vector<std::size_t> shape;
  for (text = trim(text.substr(1, closing - 1)); !text.empty();) {
    const std::string_view size = trim(text.substr(0, text.find(',')));
    const auto [stop, error] = std::from_chars(size.data(), size.data() + size.size(), shape.emplace_back());
    const std::string_view rest(stop, size.data() + size.size());  // Python 2 wrote 3L
    if (error != std::errc() || !(rest.empty() || rest == "L")) refuse(source, "the .npy header's shape is damaged");
    text = trim(text.substr(std::min(text.find(','), text.size() - 1) + 1));
  }
  return shape;
}

Header read_npy_header(ByteSource& source) {
  const char version = take(source, npy_signature.size() + 2)[npy_signature.size()];
  if (version < 1 || version > 3) refuse(source, fmt::format("version {} of .npy is unknown", int{version}));
  const std::size_t length = take_integer(source, version == 1 ? 2 : 4, false);
  if (length > 65535) refuse(source, "the .npy header is too long for an array of plain numbers");
  const std::string dictionary = take(source, length);

  std::string_view type = value_of(source, dictionary, "descr");
  type = type.substr(0, type.find(','));
  constexpr std::array<std::string_view, 11> known{"b1", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8"};
  if (type.size() < 5 || (type[4] != '\'' && type[4] != '"') || std::ranges::count(known, type.substr(2, 2)) == 0) {
    refuse(source, fmt::format("the array's type is {}; save it as integers, booleans, float32 or float64",
                               printable(type.substr(0, 40))));
  }
  const Kind integer = type[2] == 'i' ? Kind::signed_integer : Kind::unsigned_integer;
  return {.array = {.kind = type[2] == 'f' ? Kind::real : integer,
                    .value_bytes = static_cast<std::size_t>(type[3] - '0'),
                    .shape = parse_shape(source, value_of(source, dictionary, "shape"))},
          .big_endian = type[1] == '>',
          .first_dimension_fastest = value_of(source, dictionary, "fortran_order").starts_with("True")};
}

std::size_t checked_bytes(const ByteSource& source, const Array& array) {
  const auto refuse_shape = [&](std::string_view fault) {
    refuse(source, fmt::format("the array's shape is ({}), {}", fmt::join(array.shape, ", "), fault));
  };
  if (array.shape.empty() || array.shape.size() > 4) {
    refuse(source,
           fmt::format("the array has {}, but must have from 1 to 4", counted(array.shape.size(), "dimension")));
  }
  if (std::ranges::count(array.shape, 0) > 0) refuse_shape("so it is empty");
  // In floating point, which cannot wrap round.
  const double columns =
      std::accumulate(array.shape.begin() + 1, array.shape.end(), 1.0,
                      [](double product, std::size_t size) { return product * static_cast<double>(size); });
  if (columns > most_file_columns) refuse_shape(fmt::format("over the limit of {} values in a row", most_file_columns));
  const double bytes = columns * static_cast<double>(array.rows()) * static_cast<double>(array.value_bytes);
  if (array.rows() > most_rows_in_table || bytes > static_cast<double>(available_memory_bytes())) {
    refuse_shape("too large for this machine's memory");
  }
  return static_cast<std::size_t>(bytes);
}

}  // namespace

bool is_array_file(ByteSource& source) {
  const std::string_view start = source.peek(npy_signature.size());
  return start == npy_signature || (start.size() >= 4 && start[0] == 0 && start[1] == 0 && idx_type(start[2]));
}

Array read_array(ByteSource& source) {
  auto [array, big_endian, first_dimension_fastest] =
      source.peek(npy_signature.size()) == npy_signature ? read_npy_header(source) : read_idx_header(source);
  const std::size_t size = checked_bytes(source, array);
  array.bytes.reserve(std::min(size, std::size_t{1} << 26U));
  if (!source.read(size, array.bytes)) {
    refuse(source, fmt::format("the file is cut short: an array of shape ({}) takes {} bytes, and it has {}",
                               fmt::join(array.shape, ", "), size, array.bytes.size()));
  }
  if (!source.peek(1).empty()) refuse(source, "the file goes on after the array that its header describes");

  if (big_endian && array.value_bytes > 1) {
    for (std::size_t at = 0; at < size; at += array.value_bytes) {
      std::ranges::reverse(std::span(array.bytes).subspan(at, array.value_bytes));
    }
  }
  if (first_dimension_fastest) {
    std::vector<std::size_t> backwards(array.shape.size());
    std::iota(backwards.rbegin(), backwards.rend(), 0);
    std::ranges::reverse(array.shape);
    array.transpose(backwards);
  }
  constexpr std::size_t most_colours = 4;
  if (array.shape.size() == 4 && array.shape[1] <= most_colours &&
      std::min(array.shape[2], array.shape[3]) > most_colours) {
    array.transpose(std::array<std::size_t, 4>{0, 2, 3, 1});
  }
  return std::move(array);
}

}  // namespace adanet
