# A weight for each member and class.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
search: {max_iterations: 1, strategies: [all]}
generator: {type: pool, candidates: [linear, forest]}
ensemblers:
  - {type: complexity_regularized, weights: vector, beta: 0.001, use_bias: true}
