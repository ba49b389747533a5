#include "estimator/checkpoints/stored_sample.h"

#include "estimator/checkpoints/checkpoints.h"
#include "estimator/folder/run_files.h"
#include "estimator/problem/table_room.h"

namespace adanet {

ReadingPlan as_the_run_read(const std::filesystem::path& run, ReadingPlan plan) {
  const auto basis = Checkpoints(run / run_files::checkpoints, [](const std::string& /*damage*/) {}).load_basis();
  if (basis && basis->sample) plan.sample.listed = basis->sample->listed_lines();
  plan.watch = TableRoom::all_that_is_left().watch();
  return plan;
}

}  // namespace adanet
