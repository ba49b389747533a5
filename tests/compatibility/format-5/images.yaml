data: {train: images.idx, train_labels: labels.idx}
head: {type: multiclass}
validation: {holdout: 0.3}
metrics: [{type: cost, matrix: {'0': {'1': 5, '2': 0.5}}}]
search: {metric: cost, max_iterations: 1, max_iteration_steps: 20, strategies: [all], force_grow: true}
generator:
  type: pool
  candidates:
    - {type: cnn, filters: [2], hidden: [3], flip: true, dropout: 0.1, optimizer: {learning_rate: 0.03}}
    - {type: cnn, filters: [3], hidden: [], normalization: layer, pooling: average, global_pooling: max}
ensemblers: [mean]
