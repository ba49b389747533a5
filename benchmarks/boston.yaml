# The original AdaNet's Boston housing tutorial. search_speed.py gives it the table.
head: {target: MEDV}
validation: none
search: {max_iterations: 3, max_iteration_steps: 20000}
generator:
  type: simple_dnn
  layer_size: 64
  batch_size: 32
  standardize: false
  optimizer: {type: rmsprop, learning_rate: 0.001}
ensemblers: [{type: complexity_regularized, lambda: 0.001}]
