# The original AdaNet's tutorial on Fashion-MNIST: two iterations of simple_dnn, 2,500 steps each.
# The data is Debian's package dataset-fashion-mnist.
data:
  train: /usr/share/datasets/fashion-mnist/train-images-idx3-ubyte.gz
  train_labels: /usr/share/datasets/fashion-mnist/train-labels-idx1-ubyte.gz
  test: /usr/share/datasets/fashion-mnist/t10k-images-idx3-ubyte.gz
  test_labels: /usr/share/datasets/fashion-mnist/t10k-labels-idx1-ubyte.gz
head: {target: label, type: multiclass}
validation: {holdout: 0.05}
search: {max_iterations: 2, max_iteration_steps: 2500}
generator:
  type: simple_dnn
  layer_size: 32
  batch_size: 64
  optimizer: {type: rmsprop, learning_rate: 0.003}
