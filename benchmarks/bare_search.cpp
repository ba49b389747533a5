// Usage: bare_search SPEC
// The spec's search with no run folder: no checkpoints, summaries or other files. run_costs.py times it.

#include <iostream>

#include "estimator/search.h"
#include "estimator/spec/spec_file.h"

int main(int argc, char** argv) {
  using namespace adanet;
  if (argc != 2) return 2;
  const Registry registry = built_in_registry();
  const Spec spec = resolve_spec(read_spec_file(argv[1]), registry);
  Observer silent;
  std::cout << search({spec}, registry, silent).iterations << " iterations\n";
}
