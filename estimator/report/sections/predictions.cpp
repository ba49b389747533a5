#include "estimator/report/findings/diagnose.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

Html figures_of(const TargetFindings& target) {
  return target.classes.empty() ? residual_figures(target) : class_figures(target);
}

std::string kind_of(const TargetFindings& target) {
  return target.classes.empty() ? "number" : how_many(target.classes.size(), "class");
}

std::string verdict_on(const TargetFindings& target) {
  if (target.classes.empty()) return "RMSE " + number(target.rmse) + ", MAE " + number(target.mae);
  double correct = 0;
  double all = 0;
  for (const ClassFindings& found : target.classes) {
    correct += found.correct;
    all += found.actual;
  }
  return "accuracy " + percent(correct / all) +
         (target.classes.size() == 2 ? ", AUC " + number(target.classes[1].auc) : "");
}

Html several_targets(const std::vector<TargetFindings>& targets) {
  Html html;
  Grid rest({{"Target"}, {"Kind"}, {"Scores"}});
  for (std::size_t k = 0; k < at_most(targets, 300).size(); ++k) {
    const TargetFindings& target = targets[k];
    if (k >= most_charted_targets) {
      rest.add({name(target.name), kind_of(target), verdict_on(target)});
      continue;
    }
    html += folded(Html::of("<b>{}</b> · {} · {}", name(target.name), kind_of(target), verdict_on(target)),
                   figures_of(target), k == 0 || targets.size() <= 3);
  }
  return targets.size() > most_charted_targets ? html + rest.html(8, targets.size() - most_charted_targets, "target")
                                               : html;
}

}  // namespace

Html predictions_section(const Findings& findings) {
  const DataFindings& data = findings.data;
  const std::string sample = findings.diagnosed_rows < data.validated_rows
                                 ? "a sample of " + grouped(static_cast<double>(findings.diagnosed_rows)) + " of "
                                 : "";
  return note(Html::of("On {}the {}.{}", sample,
                       how_many(data.validated_rows, findings.scored_on() + std::string(" row")),
                       data.has_weights ? " Each counts by its weight." : "")) +
         (findings.targets.size() == 1 ? figures_of(findings.targets.front()) : several_targets(findings.targets));
}

}  // namespace adanet::reporting
