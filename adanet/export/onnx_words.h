#pragma once

#include <span>

#include "adanet/data/schema.h"
#include "adanet/export/onnx_file.h"

namespace adanet {

/// The `features` of a column of free text, whose `cells` have the shape [N, 1], as `CellEncoder` makes them. Those
/// that are listed as `missing` have no words.
///
/// No standard operator can take a string apart into characters, so onnxruntime's Tokenizer does. All the rest of
/// `split_words` is arithmetic on one list of the whole batch's characters.
std::string lower_words(const std::string& cells, std::span<const Feature> features,
                        const std::vector<std::string>& missing, OnnxFile& onnx);

}  // namespace adanet
