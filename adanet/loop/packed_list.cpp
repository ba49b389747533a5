#include "adanet/loop/packed_list.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/wire_format_lite.h>

#include <climits>

#include "adanet/base/archive.h"
#include "adanet/base/error.h"
#include "adanet/loop/compression.h"

namespace adanet {
namespace {

namespace io = google::protobuf::io;
using Wire = google::protobuf::internal::WireFormatLite;

void require(bool holds) {
  if (!holds) throw InputError("a list of rows is malformed");
}

}  // namespace

template <class Number>
PackedList::PackedList(const std::vector<Number>& numbers) : size_(numbers.size()) {
  const auto step_to = [&](std::size_t i) {
    return static_cast<std::int64_t>(numbers[i]) - static_cast<std::int64_t>(i == 0 ? 0 : numbers[i - 1]);
  };
  std::string plain;
  {
    io::StringOutputStream text(&plain);
    io::CodedOutputStream varints(&text);
    for (std::size_t first = 0, end = 0; first < size_; first = end) {
      while (end < size_ && step_to(end) == step_to(first)) ++end;
      varints.WriteVarint64(Wire::ZigZagEncode64(step_to(first)));
      varints.WriteVarint64(end - first - 1);
    }
  }
  bytes_ = compressed(plain);
}

template <class Number>
std::vector<Number> PackedList::unpack() const {
  std::vector<Number> numbers;
  if (size_ == 0) return numbers;
  const std::string plain = decompressed(bytes_);
  require(plain.size() <= INT_MAX);
  io::CodedInputStream varints(reinterpret_cast<const std::uint8_t*>(plain.data()), static_cast<int>(plain.size()));
  numbers.reserve(size_);
  for (std::uint64_t number = 0, step = 0, more = 0; numbers.size() < size_;) {
    require(varints.ReadVarint64(&step) && varints.ReadVarint64(&more) && more < size_ - numbers.size());
    for (std::uint64_t i = 0; i <= more; ++i)
      numbers.push_back(static_cast<Number>(number += static_cast<std::uint64_t>(Wire::ZigZagDecode64(step))));
  }
  return numbers;
}

void PackedList::archive(Archive& state) { state.field("size", size_).field("bytes", bytes_); }

template PackedList::PackedList(const std::vector<std::uint32_t>&);
template PackedList::PackedList(const std::vector<std::size_t>&);
template std::vector<std::uint32_t> PackedList::unpack() const;
template std::vector<std::size_t> PackedList::unpack() const;

}  // namespace adanet
