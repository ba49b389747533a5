#include "estimator/checkpoints/resumed_problem.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "adanet/model/model_file.h"
#include "estimator/lineage/lineage.h"
#include "estimator/problem/table_room.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

// A run that stored no basis has its schema in its model, skipped no lines, and split its rows as the spec says.
std::optional<RunBasis> basis_of(const fs::path& folder, const Checkpoints& checkpoints) {
  if (std::optional<RunBasis> basis = checkpoints.load_basis()) return basis;
  try {
    return RunBasis{.schema = load_model(folder).schema, .skipped_lines = {{}, {}}};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

DifferentRun::DifferentRun(const fs::path& folder, std::vector<std::string> differences)
    : OccupiedFolder(fmt::format("{} holds a different run\n  {}", folder.string(), fmt::join(differences, "\n  "))),
      differences_(std::move(differences)) {}

ResumedProblem resume_problem(const fs::path& folder, const Checkpoints& checkpoints, const RunIdentity& stored,
                              const Spec& spec, const Registry& registry, const Tables& tables) {
  const auto differences_of = [&](const LoadedData& loaded) {
    return differences(stored, identify_run(settled(spec, loaded), loaded.problem), registry);
  };
  // Other bytes may hold the same rows, but only inference can tell: the basis passes over what it left out.
  const TableFileState files = compare_table_files(folder, spec);
  const auto basis = files == TableFileState::changed ? std::nullopt : basis_of(folder, checkpoints);
  if (basis) {
    std::vector<std::string> found;
    try {
      LoadedData loaded = load_problem(spec, registry, {.tables = tables, .basis = &*basis});
      found = differences_of(loaded);
      if (found.empty()) return {std::move(loaded)};
    } catch (const TooManyRows&) {
      throw;
    } catch (const InputError& error) {
      found = {error.what()};
    }
    if (files == TableFileState::unknown) throw DifferentRun(folder, found);  // A pipe cannot be read again.
  }

  LoadedData loaded = load_problem(spec, registry, {.tables = tables});
  std::vector<std::string> found = differences_of(loaded);
  if (found.empty()) return {std::move(loaded)};
  // A sample of the rows is no reason to give up a run that had others.
  if (files == TableFileState::same && !loaded.basis.sample) {
    // Then only the reading has changed, unless the spec has too.
    Spec as_stored = settled(spec, loaded);
    if (spec.head.setting["type"].text() == "auto") as_stored.head.setting.entry("type") = stored.spec["head"]["type"];
    found = differences_but_rows(stored, identify_run(as_stored, loaded.problem), registry);
    if (found.empty()) return {std::move(loaded), false};
  }
  throw DifferentRun(folder, std::move(found));
}

}  // namespace adanet
