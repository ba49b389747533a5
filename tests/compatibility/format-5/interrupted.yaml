# `record` stops this one in the middle of its second candidate.
data: {train: table.csv, ignore: [note, day, hour, kind, late, visits, mass, share, lap, dose, zip, cost]}
head: {target: amount}
validation: {holdout: 0.3}
search: {max_iterations: 1}
generator:
  type: pool
  candidates:
    - {type: boosted_trees, leaves: 4, min_leaf_rows: 5, max_steps: 10}
    - {type: dnn, hidden: [3], max_steps: 60000, batch_size: 8, check_every: 10000, optimizer: {learning_rate: 0.0001}}
summaries: false
