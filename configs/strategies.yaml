# Several strategies and ensemblers at once. Each pair is an entry on the leaderboard.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
search:
  max_iterations: 2
  strategies: [solo, grow, all]   # a candidate alone, added to the ensemble, or all added together
generator: {type: pool, candidates: [linear, boosted_trees]}
ensemblers:
  - {type: complexity_regularized, use_bias: true}
  - {type: mean}
