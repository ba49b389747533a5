#pragma once

#include <filesystem>

#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

void save_findings(Findings& findings, const std::filesystem::path& run_folder);

/// Throws an InputError if the file is absent, damaged or of a later release.
Findings load_findings(const std::filesystem::path& run_folder);

}  // namespace adanet::reporting
