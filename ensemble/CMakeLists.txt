adanet_add_layer(ensemble ABOVE subnetworks
  SOURCES
    builtins.cpp
    complexity_regularized.cpp
    ensembler.cpp
    lasso.cpp
    linear_algebra.cpp
    mixing_loss.cpp
    mixture_solver.cpp
    strategies.cpp
  USES BLAS::BLAS xtensor xtensor-blas)
