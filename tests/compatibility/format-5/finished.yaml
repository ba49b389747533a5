data: {train: table.csv, ignore: [note, day, hour, kind, late, visits, mass, share, lap, dose, zip, cost]}
head: {target: amount}
validation: {folds: 2}
search: {metric: rmsle, max_iterations: 2, max_iteration_steps: 20, strategies: [library], keep_candidates: false}
generator:
  type: pool
  candidates:
    - {type: dnn, hidden: [3], optimizer: {learning_rate: 0.03}}
    - {type: boosted_trees, leaves: 4, min_leaf_rows: 5, learning_rate: 0.2}
debug: {include_collections: [losses], save_interval: 10}
lineage: {purpose: compatibility}
