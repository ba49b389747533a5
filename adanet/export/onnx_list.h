#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "adanet/export/onnx_file.h"

namespace adanet {

/// A tensor, mostly of one dimension and of integers or truth values, that can be written in formulas as a NumPy array
/// can. Where an operand is an integer, it stands for every element.
class OnnxList {
 public:
  OnnxList(OnnxFile& onnx, std::string tensor) : onnx_(&onnx), tensor_(std::move(tensor)) {}

  const std::string& tensor() const { return tensor_; }

  /// An operator whose first input is this.
  OnnxList apply(const std::string& type, std::vector<std::string> others = {},
                 const OnnxWriter::NodeAttributes& attributes = {}) const {
    others.insert(others.begin(), tensor_);
    return {*onnx_, onnx_->node(type, others, attributes)};
  }

  OnnxList operator+(const auto& other) const { return apply("Add", {operand(other)}); }
  OnnxList operator-(const auto& other) const { return apply("Sub", {operand(other)}); }
  OnnxList operator*(const auto& other) const { return apply("Mul", {operand(other)}); }
  OnnxList operator>(const auto& other) const { return apply("Greater", {operand(other)}); }
  OnnxList equals(const auto& other) const { return apply("Equal", {operand(other)}); }
  OnnxList operator&(const OnnxList& other) const { return apply("And", {other.tensor_}); }
  OnnxList operator|(const OnnxList& other) const { return apply("Or", {other.tensor_}); }
  OnnxList operator!() const { return apply("Not"); }
  OnnxList as_integers() const { return {*onnx_, onnx_->cast(tensor_, OnnxWriter::Type::int64)}; }
  /// For truth values.
  OnnxList choose(const auto& if_true, const auto& if_false) const {
    return apply("Where", {operand(if_true), operand(if_false)});
  }

  OnnxList operator[](const OnnxList& positions) const { return apply("Gather", {positions.tensor_}); }
  /// Each element as a position in the table.
  OnnxList looked_up_in(const OnnxWriter::Int64s& table) const {
    return OnnxList(*onnx_, onnx_->integers(table))[*this];
  }
  OnnxList where(const OnnxList& is_kept) const {
    return apply("Compress", {is_kept.tensor_}, {{"axis", std::int64_t{0}}});
  }
  OnnxList replaced_at(const OnnxList& positions, const OnnxList& values) const {
    return apply("ScatterElements", {positions.tensor_, values.tensor_});
  }
  /// Of those that are true, or not 0.
  OnnxList positions() const { return apply("NonZero").apply("Squeeze", {onnx_->integers({0})}); }
  /// The positions of the elements from least to greatest. Equal ones keep their order.
  OnnxList sorting_order() const {
    apply("TopK", {apply("Shape").tensor_}, {{"largest", std::int64_t{0}}});
    return {*onnx_, onnx_->further_output()};
  }

  /// Up to and with each element. Truth values count as 0 and 1.
  OnnxList running_sum() const { return as_integers().apply("CumSum", {onnx_->int64(0)}); }
  /// The element before each, with a stand-in for the first.
  OnnxList previous(std::int64_t first) const { return listed(first).followed_by(*this).slice(0, -1); }
  OnnxList next(std::int64_t last) const { return followed_by(listed(last)).slice(1, INT64_MAX); }
  OnnxList followed_by(const OnnxList& other) const {
    return apply("Concat", {other.tensor_}, {{"axis", std::int64_t{0}}});
  }
  /// Along the first dimension, where −1 is the last position.
  OnnxList slice(std::int64_t from, std::int64_t up_to) const {
    return apply("Slice", {onnx_->integers({from}), onnx_->integers({up_to})});
  }
  OnnxList flattened() const { return apply("Reshape", {onnx_->integers({-1})}); }

  // These three have no dimensions.
  OnnxList size() const { return apply("Size"); }
  OnnxList sum() const { return apply("ReduceSum", {}, {{"keepdims", std::int64_t{0}}}); }
  OnnxList greatest() const { return apply("ReduceMax", {}, {{"keepdims", std::int64_t{0}}}); }
  /// For one that has no dimensions: the numbers from 0 up to it.
  OnnxList count_up_to() const { return {*onnx_, onnx_->node("Range", {onnx_->int64(0), tensor_, onnx_->int64(1)})}; }
  /// Of shape [size, 1].
  OnnxList upright() const { return apply("Unsqueeze", {onnx_->integers({1})}); }

 private:
  static const std::string& operand(const OnnxList& other) { return other.tensor_; }
  std::string operand(std::int64_t number) const { return onnx_->int64(number); }
  OnnxList listed(std::int64_t number) const { return {*onnx_, onnx_->integers({number})}; }

  OnnxFile* onnx_;
  std::string tensor_;
};

}  // namespace adanet
