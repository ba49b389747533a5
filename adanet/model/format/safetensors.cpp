// The format: the length of a JSON header as eight bytes, the header, then the tensors' bytes with no padding.

#include "adanet/model/format/safetensors.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "adanet/base/half_float.h"
#include "adanet/graph/op.h"
#include "adanet/options/json.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

constexpr std::string_view attribute_prefix = "attributes:";

class Tensors {
 public:
  explicit Tensors(const Parameters& parameters) {
    for (const auto& [path, parameter] : parameters) add<float>(path, parameter.shape.dimensions, *parameter.values);
  }

  template <class T>
  void add(const std::string& name, const std::vector<std::size_t>& shape, std::span<const T> values) {
    const std::size_t first = data_.size();
    data_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    header_.emplace_back(name, Setting::Map{{"dtype", std::is_same_v<T, float> ? "F32" : "I32"},
                                            {"shape", Setting::List(shape.begin(), shape.end())},
                                            {"data_offsets", Setting::List{first, data_.size()}}});
  }

  std::string bytes() const {
    std::string header = to_json(header_);
    header.resize((header.size() + 7) / 8 * 8, ' ');  // so that a reader can map the tensors in place
    const std::uint64_t length = header.size();
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + data_;
  }

 private:
  Setting::Map header_;
  std::string data_;
};

struct ByteRange {
  std::size_t first = 0;
  std::size_t end = 0;

  auto operator<=>(const ByteRange&) const = default;
};

ByteRange range_of(const Setting& tensor) {
  const Setting::List& offsets = tensor["data_offsets"].items();
  if (offsets.size() != 2 || offsets[0].integer() < 0 || offsets[1].integer() < offsets[0].integer())
    throw InputError("a tensor's offsets in the file are damaged");
  return {static_cast<std::size_t>(offsets[0].integer()), static_cast<std::size_t>(offsets[1].integer())};
}

void require_each_byte_in_one_tensor(const Setting::Map& tensors, std::size_t size) {
  std::vector<ByteRange> ranges;
  for (const auto& [name, tensor] : tensors) ranges.push_back(range_of(tensor));
  std::ranges::sort(ranges);
  std::size_t end = 0;
  for (const ByteRange& range : ranges) {
    if (range.first != end) throw InputError("the file's tensors overlap, or have a hole between them");
    end = range.end;
  }
  if (end != size) throw InputError(end > size ? "the file is truncated" : "the file goes on after its last tensor");
}

template <class Stored>
Floats converted(std::string_view bytes, float (*to_float)(Stored)) {
  if (bytes.size() % sizeof(Stored) != 0) throw InputError("its offsets do not match its type");
  Floats values(bytes.size() / sizeof(Stored));
  for (std::size_t i = 0; i < values.size(); ++i) {
    Stored stored{};
    std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
    values[i] = to_float(stored);
  }
  return values;
}

Floats floats_of(const std::string& type, std::string_view bytes) {
  const auto from_bfloat16 = [](std::uint16_t bits) { return std::bit_cast<float>(std::uint32_t{bits} << 16U); };
  if (type == "F32") return converted<float>(bytes, [](float value) { return value; });
  if (type == "F64") return converted<double>(bytes, [](double value) { return static_cast<float>(value); });
  if (type == "F16") return converted<std::uint16_t>(bytes, from_float16);
  if (type == "BF16") return converted<std::uint16_t>(bytes, from_bfloat16);
  throw InputError("its type is " + in_quotes(type) + ", not F16, BF16, F32 or F64");
}

Parameter parse_tensor(const Setting& tensor, std::string_view bytes) {
  const auto values = std::make_shared<Floats>(floats_of(tensor["dtype"].text(), bytes));
  Shape shape;
  double size = 1;  // which cannot wrap round
  for (const Setting& dimension : tensor["shape"].items()) {
    size *= static_cast<double>(shape.dimensions.emplace_back(static_cast<std::size_t>(dimension.integer())));
  }
  if (size != static_cast<double>(values->size())) throw InputError("its offsets do not match its shape");
  return {values, {.trainable = false}, shape};
}

}  // namespace

std::string to_safetensors(const Parameters& parameters) { return Tensors(parameters).bytes(); }

std::string to_safetensors(const Graph& graph) {
  Tensors tensors(graph.parameters());
  for (const Node& node : graph.nodes()) {
    const Attributes attributes = node.op ? node.op->attributes() : Attributes();
    for (const auto& [key, value] : attributes.all()) {
      const std::string name = fmt::format("{}{}/{}", attribute_prefix, node.name, key);
      if (const auto* list = std::get_if<std::vector<float>>(&value)) tensors.add<float>(name, {list->size()}, *list);
      if (const auto* list = std::get_if<std::vector<std::int32_t>>(&value)) {
        tensors.add<std::int32_t>(name, {list->size()}, *list);
      }
    }
  }
  return tensors.bytes();
}

Parameters parse_safetensors(std::string_view bytes) {
  std::uint64_t length = 0;
  if (bytes.size() >= sizeof length) std::memcpy(&length, bytes.data(), sizeof length);
  if (length == 0 || length > bytes.size() - sizeof length || bytes[sizeof length] != '{') {
    throw InputError("this is not a parameter file, or it is truncated");
  }
  Setting::Map tensors = parse_json(bytes.substr(sizeof length, length)).entries();
  std::erase_if(tensors, [](const auto& entry) { return entry.first == "__metadata__"; });
  const std::string_view data = bytes.substr(sizeof length + length);
  require_each_byte_in_one_tensor(tensors, data.size());
  Parameters parameters;
  for (const auto& [name, tensor] : tensors) {
    const auto [first, end] = range_of(tensor);
    const bool is_empty = first == end && std::ranges::count(tensor["shape"].items(), Setting(0)) > 0;
    if (is_empty || name.starts_with(attribute_prefix)) continue;
    try {
      parameters[name] = parse_tensor(tensor, data.substr(first, end - first));
    } catch (const InputError& error) {
      throw InputError(fmt::format("the tensor {} cannot be read: {}", in_quotes(name), error.what()));
    }
  }
  return parameters;
}

}  // namespace adanet
