data: {train: table.csv, ignore: [note, late, amount, visits, mass, share, lap, dose, zip, cost]}
head: {target: kind}
validation: {folds: 2}
search: {metric: balanced_accuracy, max_iterations: 1, max_iteration_steps: 20, strategies: [all], force_grow: true}
generator:
  type: pool
  candidates:
    - {type: tabm, members: 2, hidden: [4], numeric_embedding: {width: 1, pieces: 3}, category_embedding: {width: 2}}
    - {type: derived_features, formulas: 4, target_means: 4, builder: {type: boosted_trees, leaves: 4, min_leaf_rows: 5}}
    - {type: additive, waves: 2}
    - {type: subset, columns: 2, false_columns: 100, builder: linear}
ensemblers: [mean]
