#pragma once

#include <functional>

#include "adanet/data/file_format.h"
#include "adanet/graph/execution/serving_graph.h"
#include "adanet/graph/executor.h"
#include "adanet/model/model.h"
#include "adanet/predict/decoder.h"

namespace adanet {

struct Table;
class TableSource;

/// The one way from rows to a model's predictions. Any number of threads may share it.
class Predictor {
 public:
  struct Options {
    /// Whether each row of outputs ends with the ensemble's logits, which losses are computed from.
    bool adds_logits = false;
  };
  class Session;

  explicit Predictor(const Model& model) : Predictor(model, Options()) {}
  Predictor(const Model& model, const Options& options);
  Predictor(const Predictor&) = delete;
  Predictor& operator=(const Predictor&) = delete;

  const Schema& schema() const { return schema_; }
  /// Reads a row of outputs.
  const Decoder& decoder() const { return decoder_; }
  /// A name for each output that follows the targets', as chosen by `choose_outputs`.
  const std::vector<std::string>& extras() const { return extras_; }
  /// Of a row of outputs.
  std::size_t width() const;

  /// The outputs for rows that the schema has encoded, computed on all idle threads.
  Matrix predict(ConstView features) const;

  struct Input {
    FileFormat format;
    /// Columns that each batch is to have as text, besides those that the model reads.
    std::vector<std::string> kept_columns;
  };
  /// Is given a batch and its outputs on the calling thread, and returns whether to go on.
  using Receiver = std::function<bool(const Table&, ConstView)>;

  /// The same for every row of a source, in order, a batch at a time. There is a first batch even if it is empty.
  /// Returns warnings about the cells. It is defined in adanet/stream/, since the core reads no tables.
  Notices predict(const TableSource& source, const Input& input, const Receiver& receive) const;

 private:
  Schema schema_;
  Decoder decoder_;
  std::vector<std::string> extras_;
  ServingGraph served_;
};

/// Predicts a block of rows at a time on the calling thread, and allocates nothing once it is made.
class Predictor::Session {
 public:
  /// The predictor must outlive it.
  explicit Session(const Predictor& predictor);

  /// Where to encode the next block. Its rows are the most that a block may have.
  View features() { return features_; }
  /// The outputs of the block's first `rows`, until the next call.
  ConstView outputs(std::size_t rows);
  /// Writes them decoded.
  void predict(std::size_t rows, std::span<double> values);

 private:
  const Predictor& predictor_;
  Matrix features_;
  Executor executor_;
  std::optional<NodeId> input_;
};

}  // namespace adanet
