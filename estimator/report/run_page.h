#pragma once

#include <filesystem>

#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

void write_run_page(const Findings& findings, const std::filesystem::path& run_folder);

}  // namespace adanet::reporting
