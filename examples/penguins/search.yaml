# adanet search examples/penguins/search.yaml --out runs/mass
data:
  train: penguins.csv           # relative to this file
  types: {year: categorical}    # three seasons, not a quantity
head: {target: body_mass_g}     # rows where it is NA are left out, with a warning
validation: {folds: 5}
search:
  max_iterations: 3             # with no time limit, the same seed gives the same model file
  max_iteration_steps: 500      # for each candidate on each fold
generator:
  type: pool                    # these candidates, trained afresh in every iteration
  candidates:
    - {type: linear}
    - {type: dnn, hidden: [32, 32], optimizer: {type: adam, learning_rate: 0.003}, patience: 20}
ensemblers:
  - {type: complexity_regularized, lambda: 0.001}   # a deeper member must earn its weight
