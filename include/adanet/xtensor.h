#pragma once

// Searching and predicting on xtensor arrays. Only this header needs xtensor.

#if __has_include(<xtensor/xtensor.hpp>)
#include <xtensor/xtensor.hpp>
#else
#include <xtensor/containers/xtensor.hpp>
#endif

#include "adanet/linalg/one_blas_thread.h"
#include "adanet/search.h"

namespace adanet {

/// A row for each example. NaN is missing.
using Array2d = xt::xtensor<double, 2>;

inline Array2d array_of(ConstView values) {
  auto array = Array2d::from_shape({values.rows, values.columns});
  std::ranges::copy(values.flat(), array.begin());
  return array;
}

inline Numbers numbers_of(const Array2d& array) { return {array.data(), array.shape(0), array.shape(1)}; }

/// `labels` has a column for each target. Classes are whole numbers.
inline SearchSummary search(const Array2d& features, const Array2d& labels, const InMemorySearch& options = {}) {
  return search_in_memory(numbers_of(features), numbers_of(labels), options);
}

/// For each target in turn: the probability of each of its classes, or the predicted number.
inline Array2d predict(const Model& model, const Array2d& features) {
  const std::vector<double> values = predict_in_memory(model, numbers_of(features));
  auto predictions = Array2d::from_shape({features.shape(0), model.schema.prediction_width()});
  std::ranges::copy(values, predictions.begin());
  return predictions;
}

}  // namespace adanet
