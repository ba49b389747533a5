#pragma once

#include "estimator/search.h"
#include "estimator/spec/spec_file.h"
#include "estimator/spec/yaml.h"
#include "tests/estimator/warnings.h"
#include "tests/support/problems.h"
#include "tests/support/scratch.h"

namespace adanet::testing {

inline const std::string networks = R"(generator:
  type: pool
  candidates:
    - {type: linear, max_steps: 150}
    - {type: dnn, hidden: [16], dropout: 0.1, max_steps: 100, patience: 3, optimizer: {learning_rate: 0.02}}
validation: {folds: 3}
search: {max_iterations: 2}
)";

struct Runs : Scratch {
  Registry registry = built_in_registry();
  Warnings warnings;

  Spec spec_for(const std::string& target, const std::string& yaml, std::size_t rows = 400) const {
    Setting written = parse_yaml(yaml, "spec");
    set_key(written, "data.train", write("train.csv", sample_csv(target, rows)));
    set_key(written, "head.target", target);
    return resolve_spec(written, registry);
  }

  SearchSummary run(const Spec& spec) { return search({spec, path("run"), true}, registry, warnings); }

  std::string model_of(const Spec& spec) {
    run(spec);
    return read("run/model.adanet");
  }
};

}  // namespace adanet::testing
