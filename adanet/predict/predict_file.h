#pragma once

#include <filesystem>
#include <optional>
#include <ostream>

#include "adanet/data/file_format.h"
#include "adanet/model/model.h"

namespace adanet {

struct PredictOptions {
  /// Columns to copy in front of the predictions.
  std::vector<std::string> keep;
  std::optional<double> threshold;
  FileFormat format;
};

/// Writes a CSV row for each row of the table, in order, a part at a time. Returns warnings about its cells.
Notices predict_file(const Model& model, const std::filesystem::path& table, const PredictOptions& options,
                     std::ostream& output);

}  // namespace adanet
