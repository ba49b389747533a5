adanet_add_layer(estimator ABOVE ensemble
  SOURCES
    assemble.cpp
    describe.cpp
    estimator.cpp
    evaluator.cpp
    load_problem.cpp
    run_folder.cpp
    search.cpp
    selection.cpp
    spec.cpp
    spec_file.cpp
    state.cpp
    training.cpp
    validation.cpp
    yaml.cpp
  USES yaml-cpp::yaml-cpp)
