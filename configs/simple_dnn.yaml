# The original AdaNet tutorial: each iteration tries the newest member's depth, and one layer more.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
search: {max_iterations: 3, max_iteration_steps: 500}
generator: {type: simple_dnn, layer_size: 32, optimizer: {type: adam, learning_rate: 0.01}}
ensemblers:
  - {type: complexity_regularized, lambda: 0.015}   # a deeper network pays λ·√depth for each unit of weight
