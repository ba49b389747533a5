// The format: the length of a JSON header as eight bytes, the header, then the tensors' bytes with no gaps.

#include "adanet/model/safetensors.h"

#include <fmt/format.h>

#include <cstring>

#include "adanet/base/text.h"
#include "adanet/graph/op.h"
#include "adanet/options/json.h"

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

Parameter parse_tensor(const Setting& tensor, std::string_view data) {
  if (tensor["dtype"].text() != "F32")
    throw InputError("its type is " + in_quotes(tensor["dtype"].text()) + ", not F32");
  Shape shape;
  std::size_t bytes = sizeof(float);
  for (const Setting& item : tensor["shape"].items()) {
    const auto dimension = static_cast<std::size_t>(item.integer());
    if (dimension == 0 || dimension > data.size() / bytes) throw InputError("its shape is empty or exceeds the file");
    bytes *= shape.dimensions.emplace_back(dimension);
  }
  const Setting::List& offsets = tensor["data_offsets"].items();
  const auto offset = [&](std::size_t i) { return static_cast<std::size_t>(offsets[i].integer()); };
  if (offsets.size() != 2 || offset(1) > data.size() || offset(0) > offset(1) || offset(1) - offset(0) != bytes) {
    throw InputError("its offsets do not match its shape, or the file is truncated");
  }
  const auto values = std::make_shared<Floats>(shape.size());
  std::memcpy(values->data(), &data[offset(0)], bytes);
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
  const Setting header = parse_json(bytes.substr(sizeof length, length));
  const std::string_view data = bytes.substr(sizeof length + length);
  Parameters parameters;
  std::size_t bytes_read = 0;
  for (const auto& [name, tensor] : header.entries()) {
    if (name == "__metadata__" || name.starts_with(attribute_prefix)) continue;
    try {
      bytes_read += (parameters[name] = parse_tensor(tensor, data)).values->size() * sizeof(float);
      if (bytes_read > data.size()) throw InputError("it overlaps another");
    } catch (const InputError& error) {
      throw InputError(fmt::format("the tensor {} cannot be read: {}", in_quotes(name), error.what()));
    }
  }
  return parameters;
}

}  // namespace adanet
