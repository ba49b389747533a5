# The debug hook: it saves tensors for `adanet tensors`, and stops the candidate whose learning rate is absurd.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
validation: {folds: 2}
search: {max_iterations: 1, max_iteration_steps: 300}
generator:
  type: pool
  candidates:
    - {type: dnn, name: calm, hidden: [16]}
    - {type: dnn, name: wild, hidden: [16], optimizer: {type: sgd, learning_rate: 1.0e+12}}
debug:
  include_collections: [losses, metrics, weights, gradients]
  save_interval: 50
  eval: {save_interval: 1}
  collections:
    gradients: {reductions: [l2, abs_max]}
  rules:
    - {type: non_finite}
    - {type: dead_relu}
    - {type: overfitting}
