// Usage: bare_search SPEC
// The spec's search with no run folder: no checkpoints, summaries or other files. run_costs.py times it.

#include <iostream>

#include "adanet/base/parallel.h"
#include "adanet/system/machine.h"
#include "estimator/iteration/estimator.h"
#include "estimator/problem/load_problem.h"
#include "estimator/spec/spec_file.h"

int main(int argc, char** argv) {
  using namespace adanet;
  if (argc != 2) return 2;
  const Registry registry = built_in_registry();
  const Spec spec = resolve_spec(read_spec_file(argv[1]), registry);
  with_threads(available_cores(), [&] {
    const LoadedData loaded = load_problem(spec, registry);
    Observer silent;
    const Estimator estimator(loaded.problem, make_components(spec, registry), spec.search, spec.seed, silent);
    SearchState state = estimator.initialize();
    while (!estimator.next(state)) {
    }
    std::cout << state.best.ensemble.name << '\n';
  });
}
