#include "estimator/iteration/heldout_decisions.h"

#include <algorithm>
#include <array>

#include "adanet/base/parallel.h"
#include "estimator/iteration/levels.h"
#include "heads/objective/metric_sample.h"

namespace adanet {
namespace {

std::size_t most_rows_to_tune(const Problem& problem) {
  // The work for a row grows with the square of the classes.
  const std::size_t width = problem.schema.prediction_width();
  return std::max<std::size_t>(800'000 / (width * width), 4'000);
}

Decisions tune_on(const Problem& problem, ConstView logits, std::span<const RowRange> ranges, Tuning tuning) {
  const Objective& objective = *problem.objective;
  const std::vector<Row> validated = validated_rows(problem.splits, {0, logits.rows});
  const MetricSample::Rows rows{problem.data, validated, ranges};
  if (!objective.is_built_in()) return MetricSample(objective, rows).tune(logits, tuning);
  return MetricSample(objective, rows, most_rows_to_tune(problem)).tune(logits, tuning);
}

Decisions tune_on_all(const Problem& problem, ConstView logits) {
  return tune_on(problem, logits, std::array{RowRange{0, logits.rows}}, Tuning::full);
}

}  // namespace

bool tunes_decisions(const Problem& problem) { return problem.objective && problem.objective->reads_decisions(); }

double seconds_to_settle_decisions(const Problem& problem) {
  // The model, the report and the held-out predictions each tune them, some for every fold.
  constexpr double seconds_for_a_probability = 1e-8;
  const std::size_t rows = std::min(problem.splits.validated().count, most_rows_to_tune(problem));
  std::size_t probabilities = 0;
  for (const Target& target : problem.schema.targets)
    probabilities += rows * target.classes.size() * trials_to_tune(target.classes.size());
  return seconds_for_a_probability * static_cast<double>(probabilities);
}

Decisions final_decisions(const Problem& problem, ConstView logits) {
  if (!tunes_decisions(problem)) return decisions_of(problem.schema);
  if (!problem.splits.has_refit() || !has_drifted(problem, logits)) return tune_on_all(problem, logits);
  // The saved model is moved to the level of the latest rows, so its decision must suit those.
  const RowRange latest = latest_stretch(problem.splits);
  const std::vector<double> shift =
      shift_to_level(problem, logits.slice(latest.first, latest.count), validated_rows(problem.splits, latest));
  return tune_on(problem, shifted(logits, shift), std::array{latest}, Tuning::full);
}

// In order of time a part goes by the earlier ones, as its mixture does. The first has none, and goes by the rest.
std::vector<DecidedPart> cross_fit_decisions(const Problem& problem, ConstView logits, Tuning tuning) {
  const std::vector<CrossFit>& cross_fits = problem.splits.cross_fits;
  if (!tunes_decisions(problem)) return {{{0, logits.rows}, decisions_of(problem.schema)}};
  if (cross_fits.size() < 2) return {{{0, logits.rows}, tune_on_all(problem, logits)}};
  std::vector<DecidedPart> parts(cross_fits.size());
  parallel_for(parts.size(), [&](std::size_t i) {
    const RowRange own{cross_fits[i].validated.first - problem.splits.validated().first, cross_fits[i].validated.count};
    const std::size_t end = own.first + own.count;
    const bool takes_later_rows = problem.data.times.empty() || i == 0;
    const std::array others{RowRange{0, own.first}, RowRange{end, takes_later_rows ? logits.rows - end : 0}};
    parts[i] = {own, tune_on(problem, logits, others, tuning)};
  });
  return parts;
}

Matrix cross_fit_classes(const Problem& problem, ConstView logits, Tuning tuning) {
  Matrix classes;
  for (const auto& [rows, decisions] : cross_fit_decisions(problem, logits, tuning))
    classes.append(
        decide(problem.head->predict(logits.slice(rows.first, rows.count)), problem.schema.targets, decisions));
  return classes;
}

}  // namespace adanet
