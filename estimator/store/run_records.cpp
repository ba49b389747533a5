#include "estimator/store/run_records.h"

#include "estimator/folder/run_files.h"

namespace adanet {

RunRecords::RunRecords(const RunFolder& folder, const Spec& spec, const LoadedData& loaded,
                       const Checkpoints& checkpoints, const Finisher& finisher)
    : folder_(folder),
      spec_(spec),
      loaded_(loaded),
      checkpoints_(checkpoints),
      finisher_(finisher),
      lineage_(folder.path(), spec, loaded.problem),
      reporter_(folder.path(), reporting::curves_in(folder.path()), spec, loaded, checkpoints.clock()) {}

void RunRecords::begin() {
  lineage_.write(RunStatus::running, seconds());
  folder_.write_spec(spec_);
}

void RunRecords::after_iteration(const SearchState& state) {
  const Stopwatch saving;
  if (reports_pace_.is_due(state.iterations.size())) {
    folder_.write_reports(state);
    reports_pace_.note_saved(state.iterations.size());
  }
  folder_.write_architecture(state);
  // A run that is making up for damaged checkpoints leaves its earlier model until it has caught up.
  const std::size_t reached = checkpoints_.iterations_reached();
  model_is_current_ = state.iterations.size() == reached ||
                      (state.iterations.size() > reached && !state.iterations.back().kept_previous());
  if (model_is_current_) {
    folder_.write_model(finisher_.draft(state));
    saving_seconds_ = saving.seconds();
  }
  reporter_.after_iteration(state);
}

void RunRecords::abandon_iteration(const SearchState& state) {
  if (!folder_.whole_model()) folder_.write_model(finisher_.draft(state));
  reporter_.write(state);
  folder_.write_reports(state);
}

void RunRecords::write_results(const SearchState& state, const Model& model) {
  lineage_.update(state);
  // Its description tells of the iterations that changed nothing, too.
  if (!model_is_current_ || !finisher_.are_drafts_final()) folder_.write_model(model);
  folder_.write_reports(state);
  folder_.write_architecture(state);
  folder_.write_heldout_predictions(loaded_.problem, loaded_.lines.unpack<std::size_t>(), state.best.logits);
}

void RunRecords::finish(const SearchState& state, const SearchSummary& summary, const std::atomic<bool>* interrupt) {
  reporter_.finish(state, summary, interrupt);
  lineage_.add_model_scores(summary);
  lineage_.write(RunStatus::finished, seconds());
}

void RunRecords::note_interruption() { lineage_.write(RunStatus::interrupted, seconds()); }

void RunRecords::note_failure(const std::string& error) {
  try {
    lineage_.write(RunStatus::failed, seconds(), error);
  } catch (const std::runtime_error&) {
    return;  // The disk may be what failed, and the first error is the one to tell.
  }
}

void amend_records(const RunFolder& folder, const Spec& spec, const Problem& problem, const SearchState& state,
                   const SearchSummary& summary) {
  LineageWriter lineage(folder.path(), spec, problem);
  lineage.update(state);
  lineage.add_model_scores(summary);
  if (!lineage.has_news()) return;
  folder.write_spec(spec);
  lineage.write(RunStatus::finished, summary.seconds.total);
}

void record_refusal(const std::filesystem::path& folder, const Spec& spec, const std::string& error) {
  try {
    RunFolder run(folder, false);
    if (std::filesystem::exists(folder / run_files::spec) || run.has_model()) return;
    run.open();
    LineageWriter(folder, spec).write(RunStatus::failed, 0, error);
  } catch (const std::runtime_error&) {
    return;  // That may be just why the run was refused.
  }
}

}  // namespace adanet
