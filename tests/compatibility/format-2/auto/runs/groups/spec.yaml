seed: 0
data:
  train: /tmp/adanet.PKmlUu/table.csv
  ignore: []
  types: {}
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
  group: shop
search:
  max_iterations: 2
  max_iteration_steps: 40
  strategies:
    - type: library
  force_grow: false
  min_gain: 1.0e-05
  evaluator:
    metric: adanet_loss
  threads: 1
  replay: []
  checkpoint_seconds: 60
generator:
  type: auto
ensemblers:
  - type: complexity_regularized
    name: complexity_regularized
    lambda: 1.0e-05
    beta: 0
    weights: scalar
    learn: true
    fixed_weights: []
    use_bias: true
    warm_start: false
    shrinkage: 15
    min_share: 0.035
    most_bias_logits: 64
hooks: []
plugins: []
summaries: false
lineage: {}
