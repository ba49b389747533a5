# A blend that you choose, with nothing learned about it.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
search: {max_iterations: 1, strategies: [all]}
generator: {type: pool, candidates: [linear, boosted_trees]}
ensemblers:
  - {type: complexity_regularized, learn: false, fixed_weights: [0.7, 0.3]}
