#pragma once

#include <optional>
#include <span>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/predict/decoder.h"

namespace adanet {

/// What contributions add up to: a target's number in its unit, or the log-odds of one of its classes.
struct Quantity {
  std::size_t target = 0;
  /// A position among the target's classes. Unset: each row's predicted class, or the target has none.
  std::optional<std::size_t> of_class;
};

/// Each target's number, its positive class, or every one of its many classes.
std::vector<Quantity> all_quantities(const Schema& schema);

/// Reads quantities from rows of outputs that end with the ensemble's logits.
class QuantityReader {
 public:
  /// `examples` are such rows, which show whether the logits are log-odds. The decoder must outlive it.
  QuantityReader(const Decoder& decoder, std::size_t logits, ConstView examples);

  /// With the class that the row has, if it asks for the predicted one.
  Quantity settled(Quantity quantity, std::span<const float> outputs) const;
  /// Of a settled quantity.
  double value(const Quantity& quantity, std::span<const float> outputs) const;

 private:
  double from_logits(const Quantity& quantity, std::span<const float> outputs) const;

  const Decoder& decoder_;
  /// Where each target's logits start in a row, if its probabilities are their sigmoid or softmax.
  std::vector<std::optional<std::size_t>> first_logits_;
};

}  // namespace adanet
