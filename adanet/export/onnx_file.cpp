#include "adanet/export/onnx_file.h"

#include <fmt/format.h>
#include <onnx/onnx_pb.h>

#include <algorithm>
#include <limits>

#include "adanet/base/error.h"

namespace adanet {
namespace {

using Proto = onnx::AttributeProto;
constexpr const char* onnxruntime_domain = "com.microsoft";

struct SetAttribute {
  Proto& proto;

  Proto& as(Proto::AttributeType type) const {
    proto.set_type(type);
    return proto;
  }
  void operator()(std::int64_t value) const { as(Proto::INT).set_i(value); }
  void operator()(float value) const { as(Proto::FLOAT).set_f(value); }
  void operator()(const std::string& value) const { as(Proto::STRING).set_s(value); }
  void operator()(const OnnxWriter::Int64s& list) const {
    as(Proto::INTS).mutable_ints()->Add(list.begin(), list.end());
  }
  void operator()(const std::vector<float>& list) const {
    as(Proto::FLOATS).mutable_floats()->Add(list.begin(), list.end());
  }
  void operator()(const std::vector<std::string>& list) const {
    as(Proto::STRINGS).mutable_strings()->Add(list.begin(), list.end());
  }
};

template <class T>
std::string add_constant(onnx::ModelProto& model, std::string name, OnnxWriter::Type type, std::span<const T> values,
                         const std::vector<std::size_t>& dimensions) {
  onnx::TensorProto& tensor = *model.mutable_graph()->add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(static_cast<int>(type));
  tensor.mutable_dims()->Add(dimensions.begin(), dimensions.end());
  tensor.mutable_raw_data()->assign(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  return name;
}

void describe(onnx::ValueInfoProto& value, const std::string& name, OnnxWriter::Type type,
              const std::vector<std::size_t>& dimensions) {
  value.set_name(name);
  onnx::TypeProto::Tensor& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(static_cast<int>(type));
  tensor.mutable_shape()->add_dim()->set_dim_param("N");
  for (const std::size_t size : dimensions) {
    tensor.mutable_shape()->add_dim()->set_dim_value(static_cast<std::int64_t>(size));
  }
}

}  // namespace

OnnxFile::OnnxFile() : model_(std::make_unique<onnx::ModelProto>()) {
  model_->set_ir_version(8);
  model_->set_producer_name("adanet");
  model_->mutable_graph()->set_name("adanet");
  import_operators("", 17);
  import_operators("ai.onnx.ml", 3);
}

OnnxFile::~OnnxFile() = default;

void OnnxFile::import_operators(const std::string& domain, int version) {
  if (std::ranges::count(model_->opset_import(), domain, &onnx::OperatorSetIdProto::domain) > 0) return;
  onnx::OperatorSetIdProto& operators = *model_->add_opset_import();
  operators.set_domain(domain);
  operators.set_version(version);
}

std::string OnnxFile::unused(std::string name) {
  while (!names_.insert(name).second) name += '_';
  return name;
}

std::string OnnxFile::new_name(std::string_view hint) {
  return unused(fmt::format("adanet_{}_{}", hint, names_.size()));
}

std::string OnnxFile::node(const std::string& type, const std::vector<std::string>& inputs,
                           const NodeAttributes& attributes) {
  onnx::NodeProto& node = *model_->mutable_graph()->add_node();
  const std::size_t dot = type.rfind('.');
  if (dot != std::string::npos) node.set_domain(type.substr(0, dot));
  if (node.domain() == onnxruntime_domain) import_operators(onnxruntime_domain, 1);
  node.set_op_type(type.substr(dot + 1));
  node.mutable_input()->Add(inputs.begin(), inputs.end());
  node.add_output(new_name(node.op_type()));
  node.set_name(node.output(0));
  for (const auto& [name, value] : attributes) {
    Proto& attribute = *node.add_attribute();
    attribute.set_name(name);
    std::visit(SetAttribute{attribute}, value);
  }
  return node.output(0);
}

std::string OnnxFile::floats(std::span<const float> values, const std::vector<std::size_t>& dimensions) {
  return add_constant(*model_, new_name("floats"), Type::float32, values, dimensions);
}

std::string OnnxFile::integers(const Int64s& values) {
  return add_constant<std::int64_t>(*model_, new_name("integers"), Type::int64, values, {values.size()});
}

std::string OnnxFile::float64s(std::span<const double> values) {
  return add_constant<double>(*model_, new_name("doubles"), Type::float64, values, {values.size()});
}

std::string OnnxFile::float64(double value) {
  return add_constant<double>(*model_, new_name("double"), Type::float64, {&value, 1}, {});
}

std::string OnnxFile::int64(std::int64_t value) {
  return add_constant<std::int64_t>(*model_, new_name("integer"), Type::int64, {&value, 1}, {});
}

std::string OnnxFile::text(const std::string& value) {
  onnx::TensorProto& tensor = *model_->mutable_graph()->add_initializer();
  tensor.set_name(new_name("text"));
  tensor.set_data_type(static_cast<int>(Type::string));
  tensor.add_dims(1);
  tensor.add_string_data(value);
  return tensor.name();
}

std::string OnnxFile::further_output() {
  onnx::NodeProto& node = *model_->mutable_graph()->mutable_node()->rbegin();
  return *node.add_output() = new_name(node.op_type());
}

void OnnxFile::declare(const std::string& tensor, Type type, std::size_t rank) {
  onnx::ValueInfoProto& value = *model_->mutable_graph()->add_value_info();
  value.set_name(tensor);
  onnx::TypeProto::Tensor& declared = *value.mutable_type()->mutable_tensor_type();
  declared.set_elem_type(static_cast<int>(type));
  for (std::size_t axis = 0; axis < rank; ++axis) declared.mutable_shape()->add_dim();
}

std::string OnnxFile::input(const std::string& name, Type type, const std::vector<std::size_t>& dimensions) {
  std::string own = unused(name);
  describe(*model_->mutable_graph()->add_input(), own, type, dimensions);
  return own;
}

void OnnxFile::output(const std::string& name, const std::string& tensor, Type type,
                      const std::vector<std::size_t>& dimensions) {
  const std::string own = unused(name);
  node("Identity", {tensor});
  model_->mutable_graph()->mutable_node()->rbegin()->set_output(0, own);
  describe(*model_->mutable_graph()->add_output(), own, type, dimensions);
}

void OnnxFile::metadata(const std::string& key, const std::string& value) {
  onnx::StringStringEntryProto& entry = *model_->add_metadata_props();
  entry.set_key(key);
  entry.set_value(value);
}

std::string OnnxFile::bytes() const {
  if (model_->ByteSizeLong() > std::numeric_limits<int>::max()) {
    throw InputError("the model is over the 2 GB that an ONNX file can hold; export its members one by one");
  }
  return model_->SerializeAsString();
}

}  // namespace adanet
