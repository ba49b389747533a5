seed: 0
data:
  train: /tmp/adanet.5ZNk6O/table.csv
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
  folds: 3
search:
  max_iterations: 1
  max_iteration_steps: 20
  strategies:
    - type: library
  force_grow: false
  min_gain: 0.9
  evaluator:
    metric: adanet_loss
  threads: 1
  replay: []
  checkpoint_seconds: 60
  keep_candidates: false
generator:
  type: pool
  candidates:
    - type: additive
      name: additive
      waves: 0
      scaling: quantile
      pooling: 2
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
    - type: forest
      name: forest
      leaves: 4
      random_thresholds: true
      bins: 255
      one_hot_levels: 32
      generated_features: 0
      patience: 0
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
lineage: {}
