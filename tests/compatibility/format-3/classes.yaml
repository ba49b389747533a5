data: {train: table.csv, ignore: [note, late, amount, visits, mass, share, lap, dose, zip, cost]}
head: {target: kind}
validation: {folds: 2}
search: {metric: balanced_accuracy, max_iterations: 1, max_iteration_steps: 20, strategies: [all], force_grow: true}
generator:
  type: pool
  candidates:
    - type: dnn
      hidden: [4]
      activation: mish
      scaling: quantile
      input_scale: true
      numeric_embedding: {width: 1, waves: 2}
      category_embedding: {width: 2}
      optimizer: {learning_rate: 0.03}
    - {type: boosted_trees, leaves: 4, min_leaf_rows: 5, one_hot_levels: 4, generated_features: 4, learning_rate: 0.2}
    - {type: forest, leaves: 6, max_steps: 3}
ensemblers: [mean]
