#pragma once

#include "adanet/data/encode.h"

namespace adanet {

/// Encodes single cells of one column as `Encoder` does whole tables. The schema must outlive it.
class CellEncoder {
 public:
  CellEncoder(const Schema& schema, std::size_t first_feature);

  /// The column's number of features.
  static std::size_t width() { return 1; }
  void encode(std::string_view cell, std::span<float> features) const;
  void encode(double number, std::span<float> features) const;

 private:
  const Feature& feature_;
  LevelIndex levels_;
};

}  // namespace adanet
