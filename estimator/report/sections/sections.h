#pragma once

// The contents of each section of a run's report. One that has nothing to say is empty.

#include "estimator/report/findings/findings.h"
#include "estimator/report/html/blocks.h"

namespace adanet::reporting {

Html summary_section(const Findings& findings);
Html predictions_section(const Findings& findings);
Html importance_section(const Findings& findings);
Html effects_section(const Findings& findings);
Html ensemble_section(const Findings& findings);
Html learning_section(const Findings& findings);
Html progress_section(const Findings& findings);
Html trials_section(const Findings& findings);
Html iterations_section(const Findings& findings);
Html data_section(const Findings& findings);

// The parts of `predictions_section`.
Html class_figures(const TargetFindings& target);
Html residual_figures(const TargetFindings& target);

}  // namespace adanet::reporting
