#include "estimator/jobs/job_fit.h"

#include <algorithm>

#include "subnetworks/job/job_rows.h"

namespace adanet {

JobFit fit_in_memory(const Builder& builder, const Problem& problem, std::size_t free_bytes, std::size_t jobs_at_once) {
  // With fewer, it is the model that is too large, and not the table.
  constexpr std::size_t fewest_rows = 5000;
  const std::size_t all_rows = problem.splits.folds.back().training.size();
  const auto bytes_on = [&](std::size_t rows) {
    return static_cast<double>(jobs_at_once) *
           (rows < all_rows ? builder.job_bytes(with_any_rows(problem, rows)) : builder.job_bytes(problem));
  };
  const auto fits = [&](double bytes) { return bytes <= static_cast<double>(free_bytes); };
  const std::size_t wanted = std::min(builder.most_rows().value_or(all_rows), all_rows);
  JobFit fit{.bytes = bytes_on(wanted)};
  fit.is_possible = fits(fit.bytes);
  // Steps this coarse give a resumed run the same sample, though its memory differs a little.
  for (std::size_t rows = wanted / 5 * 4; !fit.is_possible && rows >= fewest_rows; rows = rows / 5 * 4) {
    if (fits(bytes_on(rows))) fit = {true, fit.bytes, rows};
  }
  return fit;
}

}  // namespace adanet
