data: {train: table.csv, ignore: [note, day, hour, kind, late, visits, mass, share, lap, dose, zip, cost]}
head: {target: amount}
validation: {folds: 3}
search: {max_iterations: 1, max_iteration_steps: 20, strategies: [library], min_gain: 0.9, keep_candidates: false}
generator:
  type: pool
  candidates:
    - {type: additive, waves: 0}
    - {type: boosted_trees, leaves: 4, min_leaf_rows: 5, learning_rate: 0.2}
    - {type: forest, leaves: 4}
