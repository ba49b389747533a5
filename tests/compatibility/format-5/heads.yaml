data: {train: table.csv, ignore: [note, day, hour, kind, mass, share, lap, dose, zip, cost]}
head:
  type: multi
  heads:
    sum: {type: regression, target: amount, loss: quantile, quantile: [0.2, 0.8]}
    count: {type: regression, target: visits, loss: poisson}
    flags: {type: multilabel, target: [late, fresh]}
validation: {holdout: 0.3}
search: {max_iterations: 2, max_iteration_steps: 30, force_grow: true}
generator: {type: simple_dnn, layer_size: 3, initial_num_layers: 1, optimizer: {learning_rate: 0.03}}
ensemblers: [{type: complexity_regularized, weights: matrix, use_bias: true}]
