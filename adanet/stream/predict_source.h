#pragma once

#include "adanet/data/datasets/encoder.h"
#include "adanet/predict/predictor.h"

namespace adanet {

/// A source that is open for predicting. The predictor and the source must outlive it.
struct OpenSource {
  OpenSource(const Predictor& predictor, const TableSource& source, const Predictor::Input& input);

  /// Gives each batch and its features to `receive`, until that returns false. There is a first one even if it is
  /// empty.
  void for_each_batch(const std::function<bool(const Table&, ConstView)>& receive);
  /// Warnings about the cells so far.
  Notices notices() const;

  Encoder encoder;
  std::unique_ptr<Batches> batches;
  /// The same for any number of threads, since a batch's cells settle how its dates and decimals are read.
  std::size_t batch_rows;
};

/// How many threads are worth starting to predict this many rows. Unset `most`: the cores that this process may use.
std::size_t threads_to_predict(std::size_t rows, std::optional<std::size_t> most = {});

}  // namespace adanet
