seed: 0
data:
  train: /tmp/adanet.Zf867Y/table.csv
  ignore: [note, day, hour, kind, late, visits, mass, share, lap, dose, zip, cost]
  types: {}
  monotone: {}
  image: []
  missing: []
  separator: infer
  decimal: infer
  date_order: infer
head:
  type: regression
  target: [amount]
  weight: 1
metrics: []
validation:
  holdout: 0.3
search:
  max_iterations: 1
  strategies:
    - type: grow
  force_grow: false
  min_gain: 1.0e-05
  evaluator:
    metric: adanet_loss
  threads: 1
  replay: []
  checkpoint_seconds: 0.01
generator:
  type: pool
  candidates:
    - type: boosted_trees
      name: boosted_trees
      leaves: 4
      random_thresholds: false
      bins: 255
      one_hot_levels: 32
      generated_features: 0
      learning_rate: 0.05
      min_leaf_rows: 5
      min_leaf_hessian: 0.001
      l1: 0
      l2: 0
      row_fraction: 1
      column_fraction: 1
      split_column_fraction: 1
      max_steps: 10
      patience: 50
      restore_best: true
    - type: dnn
      name: dnn
      hidden: [3]
      activation: relu
      dropout: 0
      dropout_fades: false
      initialization: glorot
      input_scale: false
      scaling: standard
      numeric_embedding:
        width: 0
        waves: 16
        sigma: 0.1
      category_embedding:
        width: 0
        above_levels: 8
      batch_size: 8
      optimizer:
        type: adam
        learning_rate: 0.0001
        schedule:
          type: constant
          warmup: 0
          final_factor: 0.01
        beta1: 0.9
        beta2: 0.999
        epsilon: 1.0e-08
      standardize: true
      averaging: 0
      max_steps: 60000
      check_every: 10000
      restore_best: true
ensemblers:
  - type: complexity_regularized
    name: complexity_regularized
    lambda: 0
    beta: 0
    weights: scalar
    learn: true
    fixed_weights: []
    use_bias: false
    warm_start: false
    shrinkage: 0
    min_share: 0
hooks: []
plugins: []
summaries: false
lineage: {}
