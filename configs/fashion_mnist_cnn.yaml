# One convolutional network on Fashion-MNIST, for a fixed number of steps. Each step's four shards share the cores.
# The data is Debian's package dataset-fashion-mnist.
data:
  train: /usr/share/datasets/fashion-mnist/train-images-idx3-ubyte.gz
  train_labels: /usr/share/datasets/fashion-mnist/train-labels-idx1-ubyte.gz
  test: /usr/share/datasets/fashion-mnist/t10k-images-idx3-ubyte.gz
  test_labels: /usr/share/datasets/fashion-mnist/t10k-labels-idx1-ubyte.gz
head: {target: label, type: multiclass}
validation: {holdout: 0.05}
search: {max_iterations: 1, max_iteration_steps: 2500}
generator:
  type: pool
  candidates:
    - type: cnn
      filters: [32, 64]
      convolutions: 2
      hidden: [128]
      dropout: 0.1
      flip: true
      batch_size: 128
      optimizer: {type: adamw, learning_rate: 0.003, weight_decay: 0.05, schedule: {type: linear, warmup: 0.1}}
