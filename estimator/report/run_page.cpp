#include "estimator/report/run_page.h"

#include "adanet/system/files.h"
#include "estimator/folder/run_files.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

std::string title_of(std::span<const TargetFindings> targets) {
  if (targets.size() > 3) return "Predicting " + how_many(targets.size(), "target");
  std::string title = "Predicting ";
  for (std::size_t k = 0; k < targets.size(); ++k) {
    if (k > 0) title += k + 1 == targets.size() ? " and " : ", ";
    title += shortened(targets[k].name, 60);
  }
  return title;
}

std::string validation_of(const DataFindings& data) {
  if (!data.has_heldout) return "no validation";
  return data.folds > 1 ? fmt::format("validated in {} folds", data.folds)
                        : how_many(data.validated_rows, "row") + " held out";
}

}  // namespace

std::string run_page(const Findings& findings) {
  const DataFindings& data = findings.data;
  const Html subtitle = Html::of("{} · {} · {} · {}", name(data.file), how_many(data.rows, "row"),
                                 how_many(data.column_count, "input column"), validation_of(data));
  const std::array<PageSection, 11> sections{{
      {"Summary", summary_section(findings)},
      {"Predictions", predictions_section(findings)},
      {"Column importance", importance_section(findings)},
      {"Column effects", effects_section(findings)},
      {"Ensemble", ensemble_section(findings)},
      {"Learning curves", learning_section(findings)},
      {"Progress", progress_section(findings)},
      {"Options tried", trials_section(findings)},
      {"Iterations", iterations_section(findings)},
      {"Data", data_section(findings)},
      {"Spec", folded("Every setting of this search", Html::of("<pre>{}</pre>", shortened(findings.spec, 20'000)))},
  }};
  return page(title_of(findings.targets), subtitle, sections);
}

void write_run_page(const Findings& findings, const std::filesystem::path& run_folder) {
  write_file(run_folder / run_files::page, run_page(findings));
}

}  // namespace adanet::reporting
