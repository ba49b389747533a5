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
  loss: squared_log
  quantile: [0.5]
metrics:
  - type: rmsle
validation:
  folds: 2
search:
  metric: rmsle
  max_iterations: 2
  max_iteration_steps: 20
  strategies:
    - type: library
  force_grow: false
  min_gain: 1.0e-05
  evaluator:
    metric: adanet_loss
  threads: 1
  replay: []
  checkpoint_seconds: 60
  keep_candidates: false
generator:
  type: pool
  candidates:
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
      batch_size: 128
      optimizer:
        type: adam
        learning_rate: 0.03
        schedule:
          type: constant
          warmup: 0
          final_factor: 0.01
        beta1: 0.9
        beta2: 0.999
        epsilon: 1.0e-08
      standardize: true
      averaging: 0
      restore_best: true
    - type: boosted_trees
      name: boosted_trees
      leaves: 4
      random_thresholds: false
      bins: 255
      one_hot_levels: 32
      generated_features: 0
      learning_rate: 0.2
      min_leaf_rows: 5
      min_leaf_hessian: 0.001
      l1: 0
      l2: 0
      row_fraction: 1
      column_fraction: 1
      split_column_fraction: 1
      patience: 50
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
summaries: true
debug:
  include_collections: [losses]
  include_regex: []
  save_interval: 10
  collections: {}
  eval_interval: 100
  rules:
    - type: non_finite
      action: stop
      every: 1
lineage:
  purpose: compatibility
