#pragma once

#include <memory>
#include <set>

#include "adanet/graph/onnx_writer.h"

namespace onnx {
class ModelProto;
}

namespace adanet {

/// An ONNX model in the making. No other file sees ONNX's own headers.
class OnnxFile final : public OnnxWriter {
 public:
  OnnxFile();
  ~OnnxFile() override;

  using OnnxWriter::floats;
  using OnnxWriter::node;
  /// It also takes onnxruntime's own operators, such as "com.microsoft.Tokenizer", which other runtimes may lack.
  std::string node(const std::string& type, const std::vector<std::string>& inputs,
                   const NodeAttributes& attributes) override;
  std::string floats(std::span<const float> values, const std::vector<std::size_t>& dimensions) override;
  std::string integers(const Int64s& values) override;
  // Constants of no dimensions.
  std::string float64(double value);
  /// Of one dimension.
  std::string float64s(std::span<const double> values);
  std::string int64(std::int64_t value);
  /// A constant of shape [1].
  std::string text(const std::string& value);
  /// Gives the last node one more output.
  std::string further_output();
  /// For the result of an operator that ONNX's checker does not know, and cannot infer the type of.
  void declare(const std::string& tensor, Type type, std::size_t rank);

  // Of shape [N, dimensions…]. ONNX has one set of names for both, so a name that is taken gets a `_` after it.
  std::string input(const std::string& name, Type type, const std::vector<std::size_t>& dimensions);
  void output(const std::string& name, const std::string& tensor, Type type,
              const std::vector<std::size_t>& dimensions);

  void metadata(const std::string& key, const std::string& value);
  std::string bytes() const;

 private:
  void import_operators(const std::string& domain, int version);
  std::string unused(std::string name);
  std::string new_name(std::string_view hint);

  std::unique_ptr<onnx::ModelProto> model_;
  std::set<std::string> names_;
};

}  // namespace adanet
