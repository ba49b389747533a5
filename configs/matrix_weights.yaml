# Weights on the members' last layers, in place of their own output layers.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
validation: {holdout: 0.3}   # folds share no last layer
search: {max_iterations: 2, max_iteration_steps: 300}
generator: {type: simple_dnn, layer_size: 8, initial_num_layers: 1, optimizer: {learning_rate: 0.01}}
ensemblers:
  - {type: complexity_regularized, weights: matrix, beta: 0.01, use_bias: true, warm_start: true}
