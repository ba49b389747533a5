#include "adanet/data/files/array_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstring>
#include <numeric>

#include "adanet/base/error.h"
#include "adanet/base/half_float.h"
#include "adanet/data/limits.h"
#include "adanet/machine/machine.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Kind = Array::Kind;

constexpr std::string_view npy_signature = "\x93NUMPY";

[[noreturn]] void refuse(const ByteSource& source, std::string_view fault) {
  throw InputError(fmt::format("{}: {}", source.name(), fault));
}

std::string read_exactly(ByteSource& source, std::size_t count) {
  std::string bytes;
  if (!source.read(count, bytes)) refuse(source, "the file ends inside its header");
  return bytes;
}

std::size_t take_integer(ByteSource& source, std::size_t size, bool big_endian) {
  std::string bytes = read_exactly(source, size);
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
ArrayHeader read_idx_header(ByteSource& source) {
  ArrayHeader header{.array = idx_type(read_exactly(source, 3)[2]).value_or(Array()), .big_endian = true};
  header.array.shape.resize(take_integer(source, 1, true));
  for (std::size_t& size : header.array.shape) size = take_integer(source, 4, true);
  return header;
}

/// What follows a key in a Python dictionary such as {'descr':'<f4','fortran_order':False,'shape':(3,2),}.
std::string_view value_of(const ByteSource& source, std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse(source, fmt::format("the .npy header has no '{}'", key));
  return dictionary.substr(colon + 1);
}

std::vector<std::size_t> parse_shape(const ByteSource& source, std::string_view text) {
  const std::size_t closing = text.find(')');
  if (!text.starts_with('(') || closing == std::string_view::npos) refuse(source, "the .npy header's shape is damaged");
  std::vector<std::size_t> shape;
  for (text = text.substr(1, closing - 1); !text.empty();) {
    const std::string_view size = text.substr(0, text.find(','));
    const auto [stop, error] = std::from_chars(size.data(), size.data() + size.size(), shape.emplace_back());
    const std::string_view rest(stop, size.data() + size.size());  // Python 2 wrote 3L
    if (error != std::errc() || !(rest.empty() || rest == "L")) refuse(source, "the .npy header's shape is damaged");
    text = text.substr(std::min(text.find(','), text.size() - 1) + 1);
  }
  return shape;
}

// Such as '<f4': perhaps a byte order, then the kind and the size.
ArrayHeader parse_npy_type(const ByteSource& source, std::string_view text) {
  const bool is_quoted = text.starts_with('\'') || text.starts_with('"');
  std::string_view type = is_quoted ? text.substr(1, text.find(text[0], 1) - 1) : "";
  const bool big_endian = type.starts_with('>');
  if (type.find_first_of("<>=|") == 0) type.remove_prefix(1);
  if (type == "?" || type == "b1") type = "u1";
  constexpr std::array<std::string_view, 11> known{"u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"};
  if (std::ranges::count(known, type) == 0) {
    refuse(source, fmt::format("the array's type is {}; save it as integers, booleans or floats of up to 64 bits",
                               printable(text.substr(0, std::min<std::size_t>(text.find(','), 40)))));
  }
  const Kind integer = type[0] == 'i' ? Kind::signed_integer : Kind::unsigned_integer;
  return {.array = {type[0] == 'f' ? Kind::real : integer, static_cast<std::size_t>(type[1] - '0')},
          .big_endian = big_endian};
}

ArrayHeader read_npy_header(ByteSource& source) {
  const char version = read_exactly(source, npy_signature.size() + 2)[npy_signature.size()];
  if (version < 1 || version > 3) refuse(source, fmt::format("version {} of .npy is unknown", int{version}));
  const std::size_t length = take_integer(source, version == 1 ? 2 : 4, false);
  if (length > 65535) refuse(source, "the .npy header is too long for an array of plain numbers");
  std::string dictionary = read_exactly(source, length);
  std::erase_if(dictionary, [](unsigned char letter) { return std::isspace(letter) != 0; });

  ArrayHeader header = parse_npy_type(source, value_of(source, dictionary, "descr"));
  header.array.shape = parse_shape(source, value_of(source, dictionary, "shape"));
  const std::string_view fortran_order = value_of(source, dictionary, "fortran_order");
  header.first_dimension_fastest = fortran_order.starts_with("True");
  if (!header.first_dimension_fastest && !fortran_order.starts_with("False"))
    refuse(source, "the .npy header's fortran_order is damaged");
  return header;
}

void widen_float16(Array& array) {
  std::string wide(2 * array.bytes.size(), '\0');
  for (std::size_t at = 0; at < array.bytes.size(); at += sizeof(std::uint16_t)) {
    std::uint16_t bits = 0;
    std::memcpy(&bits, &array.bytes[at], sizeof bits);
    const float value = from_float16(bits);
    std::memcpy(&wide[2 * at], &value, sizeof value);
  }
  array.bytes = std::move(wide);
  array.value_bytes = sizeof(float);
}

[[noreturn]] void refuse_shape(const ByteSource& source, const Array& array, std::string_view fault) {
  refuse(source, fmt::format("the array's shape is ({}), {}", fmt::join(array.shape, ", "), fault));
}

void check_shape(const ByteSource& source, const Array& array) {
  if (array.shape.empty() || array.shape.size() > 4) {
    refuse(source,
           fmt::format("the array has {}, but must have from 1 to 4", counted(array.shape.size(), "dimension")));
  }
  if (std::ranges::count(array.shape, 0) > 0) refuse_shape(source, array, "so it is empty");
  // In floating point, which cannot wrap round.
  const double columns =
      std::accumulate(array.shape.begin() + 1, array.shape.end(), 1.0,
                      [](double product, std::size_t size) { return product * static_cast<double>(size); });
  if (columns > most_file_columns) {
    refuse_shape(source, array, fmt::format("over the limit of {} values in a row", most_file_columns));
  }
  if (array.rows() > most_rows_in_table) {
    refuse_shape(source, array, fmt::format("too large for the limit of {} rows", most_rows_in_table));
  }
}

void reverse_bytes(Array& array, const Deadline& deadline) {
  for (std::size_t at = 0; at < array.bytes.size(); at += array.value_bytes) {
    if (at % (std::size_t{1} << 20U) == 0) deadline.throw_if_passed();
    std::ranges::reverse(std::span(array.bytes).subspan(at, array.value_bytes));
  }
}

void make_last_dimension_fastest(Array& array) {
  std::vector<std::size_t> backwards(array.shape.size());
  std::iota(backwards.rbegin(), backwards.rend(), 0);
  std::ranges::reverse(array.shape);
  array.transpose(backwards);
}

}  // namespace

bool is_array_file(ByteSource& source) {
  const std::string_view start = source.peek(npy_signature.size());
  return start == npy_signature || (start.size() >= 4 && start[0] == 0 && start[1] == 0 && idx_type(start[2]));
}

ArrayReader::ArrayReader(ByteSource source)
    : source_(std::move(source)),
      header_(source_.peek(npy_signature.size()) == npy_signature ? read_npy_header(source_)
                                                                  : read_idx_header(source_)) {
  check_shape(source_, header_.array);
  if (const auto bytes = source_.bytes_left()) check_length(*bytes);
}

std::size_t ArrayReader::bytes_of(std::size_t count) const {
  return count * header_.array.row_size() * header_.array.value_bytes;
}

void ArrayReader::check_length(std::size_t bytes) const {
  if (bytes > bytes_of(rows())) refuse(source_, "the file goes on after the array that its header describes");
  if (bytes == bytes_of(rows())) return;
  refuse(source_, fmt::format("the file is cut short: an array of shape ({}) takes {} bytes, and it has {}",
                              fmt::join(header_.array.shape, ", "), bytes_of(rows()), bytes));
}

// The file's next bytes, as many as this many rows take.
std::string ArrayReader::read_in_order(std::size_t count) {
  const std::size_t size = bytes_of(count);
  if (count == rows() && size > std::min(available_memory_bytes(), allocatable_bytes().value_or(SIZE_MAX))) {
    refuse_shape(source_, header_.array, "too large for this machine's memory");
  }
  std::string bytes;
  bytes.reserve(std::min(size, std::size_t{1} << 26U));
  const bool is_cut_short = !source_.read(size, bytes);
  bytes_read_ += bytes.size();
  if (is_cut_short || bytes_read_ == bytes_of(rows())) check_length(bytes_read_ + source_.peek(1).size());
  return bytes;
}

// In Fortran order, the next rows are a stretch of each column.
std::string ArrayReader::read_across(std::size_t count) {
  if (held_.empty() && !source_.bytes_left()) held_ = read_in_order(rows());
  const std::size_t value_bytes = header_.array.value_bytes;
  std::string bytes;
  for (std::size_t at = rows_given_ * value_bytes; at < bytes_of(rows()); at += rows() * value_bytes) {
    if (held_.empty()) {
      source_.peek_at(at, count * value_bytes, bytes);
    } else {
      bytes.append(held_, at, count * value_bytes);
    }
  }
  return bytes;
}

Array ArrayReader::read(std::size_t most_rows) {
  const std::size_t count = std::min(most_rows, rows() - rows_given_);
  Array part = header_.array;
  part.shape.front() = count;
  part.first_row = rows_given_;
  if (count > 0)
    part.bytes = header_.first_dimension_fastest && count < rows() ? read_across(count) : read_in_order(count);
  rows_given_ += count;

  if (header_.big_endian && part.value_bytes > 1) reverse_bytes(part, source_.deadline());
  if (part.kind == Kind::real && part.value_bytes == 2) widen_float16(part);
  if (header_.first_dimension_fastest) make_last_dimension_fastest(part);
  if (has_channels_first(part.shape)) part.transpose(std::array<std::size_t, 4>{0, 2, 3, 1});
  return part;
}

}  // namespace adanet
