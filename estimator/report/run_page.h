#pragma once

#include <filesystem>

#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

std::string run_page(const Findings& findings);
void write_run_page(const Findings& findings, const std::filesystem::path& run_folder);

}  // namespace adanet::reporting
