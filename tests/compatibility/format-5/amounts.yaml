data: {train: table.csv, ignore: [note, hour, kind, late, amount, visits], monotone: {size: increasing}}
head: {target: cost}
validation: {folds: 2, time: day}
search: {max_iterations: 1, max_iteration_steps: 30, strategies: [all], force_grow: true}
generator:
  type: pool
  candidates:
    - {type: dnn, hidden: [4], optimizer: {learning_rate: 0.03}}
    - {type: boosted_trees, leaves: 4, min_leaf_rows: 5, learning_rate: 0.2}
