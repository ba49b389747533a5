#include "estimator/report/findings/findings_file.h"

#include <fmt/format.h>

#include "adanet/base/archive.h"
#include "adanet/base/error.h"
#include "adanet/loop/checkpoint_file.h"
#include "estimator/checkpoints/state_archive.h"
#include "estimator/folder/run_files.h"

// Archive finds these by their arguments' namespace.

namespace adanet {

static void archive(Archive& file, ColumnImportance& column) {
  file.field("name", column.name).field("rise", column.rise).field("standard_error", column.standard_error);
}

}  // namespace adanet

namespace adanet::reporting {

static void archive(Archive& file, Points& points) { file.field("x", points.x).field("y", points.y); }

static void archive(Archive& file, Standing& standing) {
  file.field("loss", standing.loss).field("headline", standing.headline);
}

static void archive(Archive& file, IterationFindings::Ensemble& ensemble) {
  file.field("name", ensemble.name).field("members", ensemble.members);
  file.field("deciding_score", ensemble.deciding_score).field("standing", ensemble.standing);
}

static void archive(Archive& file, IterationFindings::Candidate& candidate) {
  file.field("name", candidate.name).field("failure", candidate.failure).field("standing", candidate.standing);
  file.field("steps", candidate.steps).field("stop_reason", candidate.stop_reason);
  file.field("was_given_weight", candidate.was_given_weight);
}

static void archive(Archive& file, IterationFindings& iteration) {
  file.field("leaderboard", iteration.leaderboard).field("winner", iteration.winner).field("reason", iteration.reason);
  file.field("kept_previous", iteration.kept_previous).field("candidates", iteration.candidates);
}

static void archive(Archive& file, MemberFindings& member) {
  file.field("name", member.name).field("type", member.type).field("options", member.options);
  file.field("weight", member.weight).field("complexity", member.complexity).field("residual", member.residual);
  file.field("standing", member.standing).field("kept_steps", member.kept_steps);
  file.field("training_loss", member.training_loss).field("heldout_loss", member.heldout_loss);
}

static void archive(Archive& file, OptionFindings& found) {
  file.field("candidate", found.candidate).field("option", found.option);
  file.field("levels", found.levels).field("losses", found.losses);
}

static void archive(Archive& file, ClassFindings& found) {
  file.field("name", found.name).field("actual", found.actual).field("predicted", found.predicted);
  file.field("correct", found.correct).field("auc", found.auc).field("roc", found.roc);
}

static void archive(Archive& file, Confusion& cell) {
  file.field("actual", cell.actual).field("predicted", cell.predicted).field("count", cell.count);
}

static void archive(Archive& file, Curve& curve) { file.field("name", curve.name).field("points", curve.points); }

static void archive(Archive& file, CoverageFindings& coverage) {
  file.field("by_level", coverage.by_level)
      .field("by_prediction", coverage.by_prediction)
      .field("widths", coverage.widths);
}

static void archive(Archive& file, TargetFindings& target) {
  file.field("name", target.name).field("classes", target.classes).field("confusions", target.confusions);
  file.field("calibration", target.calibration).field("rmse", target.rmse).field("mae", target.mae);
  file.field("fit", target.fit).field("residual_shares", target.residual_shares);
  if (file.is_loading() && !file.has("coverage")) return;
  file.field("threshold", target.decision.threshold).field("offsets", target.decision.offsets);
  file.field("costs", target.decision.costs);
  file.field("by_threshold", target.by_threshold).field("coverage", target.coverage);
}

static void archive(Archive& file, Effects::Column& column) {
  file.field("name", column.name)
      .field("unit", column.unit)
      .field("levels", column.levels)
      .field("curves", column.curves);
}

static void archive(Archive& file, Effects& effects) {
  file.field("columns", effects.columns).field("classes", effects.classes);
  file.field("rows", effects.rows).field("is_complete", effects.is_complete);
}

static void archive(Archive& file, Importance& importance) {
  file.field("columns", importance.columns).field("rows", importance.rows);
  file.field("is_complete", importance.is_complete).field("obstacle", importance.obstacle);
  if (file.is_loading() && !file.has("metric")) return;
  file.field("metric", importance.metric).field("better", importance.better).field("effects", importance.effects);
}

static void archive(Archive& file, ColumnFindings& column) {
  file.field("name", column.name).field("type", column.type);
  file.field("missing_share", column.missing_share).field("values", column.values);
}

static void archive(Archive& file, DataFindings& data) {
  file.field("file", data.file).field("rows", data.rows).field("folds", data.folds);
  file.field("has_heldout", data.has_heldout).field("has_weights", data.has_weights);
  file.field("judged_rows", data.validated_rows)
      .field("column_count", data.column_count)
      .field("columns", data.columns);
  file.field("sampled_rows", data.sampled_rows).field("warnings", data.warnings);
}

static void archive(Archive& file, Findings& findings) {
  constexpr int current_version = 1;
  int version = current_version;
  file.field("version", version);
  if (version > current_version) {
    throw InputError(fmt::format("{} has format version {}, and this adanet reads up to {}; upgrade it",
                                 run_files::findings, version, current_version));
  }
  file.field("spec", findings.spec).field("data", findings.data).field("ending", findings.ending);
  file.field("seconds", findings.seconds).field("iteration_seconds", findings.iteration_seconds);
  file.field("iterations", findings.iterations).field("deciding_metric", findings.deciding_metric);
  file.field("headline_metric", findings.headline_metric).field("scores", findings.scores);
  file.field("constant_scores", findings.constant_scores).field("test_scores", findings.test_scores);
  file.field("is_no_better_than_constant", findings.is_no_better_than_constant).field("members", findings.members);
  file.field("has_bias", findings.has_bias).field("targets", findings.targets);
  file.field("diagnosed_rows", findings.diagnosed_rows).field("importance", findings.importance);
  file.optional_field("searched_metric", findings.searched_metric);
  file.optional_field("options", findings.options);
  file.optional_field("is_model_compacted", findings.is_model_compacted);
  file.optional_field("rows_learnt_from", findings.rows_learnt_from);
}

void save_findings(Findings& findings, const std::filesystem::path& run_folder) {
  write_checkpoint(run_folder / run_files::findings, Archive::encode(findings));
}

Findings load_findings(const std::filesystem::path& run_folder) {
  Findings findings;
  Archive::decode(read_checkpoint(run_folder / run_files::findings), findings);
  return findings;
}

}  // namespace adanet::reporting
