#include "estimator/finish/latest_level.h"

#include "adanet/graph/execution/predict.h"
#include "estimator/iteration/assemble.h"
#include "estimator/iteration/levels.h"

namespace adanet {

Model LatestLevel::apply(Model model, const FinishContext& context) const {
  const Problem& problem = context.problem;
  const std::vector<Row> rows = validated_rows(problem.splits, latest_stretch(problem.splits));
  const Matrix logits =
      predict(model.graph, model.graph.network(ensemble_network).output(logits_output), problem.data.features, rows);
  const std::vector<double> shift =
      shift_to_level(problem, shifted(logits, shift_that_undoes_steering(problem, context.state.best.logits)), rows);
  return assemble_model(problem, context.state.best.ensemble, context.state, shift);
}

}  // namespace adanet
