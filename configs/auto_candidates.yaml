# The default search, with only two of its own learners, and one more that competes with them.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
search: {max_iterations: 6}
generator:
  type: auto
  families: [boosted_trees, forest]
  candidates:
    - {type: linear, max_steps: 300, optimizer: {learning_rate: {log_uniform: [0.01, 0.3]}}}
