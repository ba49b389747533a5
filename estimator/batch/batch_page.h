#pragma once

#include <filesystem>

#include "estimator/batch/batch_table.h"

namespace adanet {

/// Writes the page that compares a batch's runs. It links to their reports, in the folders beside `path`.
void write_batch_page(const std::filesystem::path& path, const BatchTable& table);

}  // namespace adanet
