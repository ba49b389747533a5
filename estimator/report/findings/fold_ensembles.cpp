#include "estimator/report/findings/fold_ensembles.h"

#include <algorithm>

#include "adanet/graph/execution/predict.h"
#include "subnetworks/members/frozen_graph.h"

namespace adanet::reporting {

FoldEnsembles::FoldEnsembles(const Problem& problem, const FrozenEnsemble& ensemble)
    : problem_(problem), ensemble_(ensemble), folds_(problem.splits.scored_folds().size()) {}

const FoldEnsembles::OneFold& FoldEnsembles::of_fold(std::size_t fold) {
  if (folds_[fold]) return *folds_[fold];
  OneFold& made = *(folds_[fold] = std::make_unique<OneFold>());
  made.rows = problem_.splits.folds[fold].scored();
  Random().fork(fold).shuffle(std::span(made.rows));
  made.rows.push_back(made.rows.front());
  const Value features = made.graph.input(features_input, Shape::rows_of(problem_.schema.features.size()));
  std::vector<MemberValues> members(ensemble_.members.size());
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (!ensemble_.mixture.weights[j].is_zero())
      members[j] = import_fold(made.graph, ensemble_.members[j]->folds.at(fold));
  }
  made.logits = mix_values(members, ensemble_.mixture, features, problem_.head->logits_dimension()).id();
  return made;
}

void FoldEnsembles::for_each_batch(std::size_t batch_rows, std::size_t most_rows, Deadline deadline,
                                   const std::function<void(const Batch&)>& use) {
  std::size_t used = 0;
  for (std::size_t first = 0; first < most_rows; first += batch_rows) {
    for (std::size_t fold = 0; fold < folds_.size() && used < most_rows; ++fold) {
      const std::size_t all = problem_.splits.folds[fold].scored().size();
      if (first >= all) continue;
      deadline.throw_if_passed();
      const OneFold& own = of_fold(fold);
      const std::size_t count = std::min(batch_rows, all - first);
      use({std::span(own.rows).subspan(first, count), std::span(own.rows).subspan(first + 1, count),
           [&own](ConstView features) { return predict(own.graph, own.logits, features); }});
      used += count;
    }
  }
}

}  // namespace adanet::reporting
