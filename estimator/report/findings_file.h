#pragma once

#include <filesystem>

#include "estimator/report/findings.h"

namespace adanet::reporting {

inline constexpr const char* findings_file = "report.findings";
inline constexpr const char* page_file = "report.html";

void save_findings(Findings& findings, const std::filesystem::path& run_folder);

/// Throws an InputError if the file is absent, damaged or of another version.
Findings load_findings(const std::filesystem::path& run_folder);

}  // namespace adanet::reporting
