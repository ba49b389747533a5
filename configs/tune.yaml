# Ranges in place of values. The report's "Options tried" shows the loss against each.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
generator:
  type: tune
  trials: 24
  candidates:
    - type: boosted_trees
      learning_rate: {log_uniform: [0.02, 0.3]}
      leaves: {integer: [2, 16]}
      column_fraction: {uniform: [0.3, 1]}
      random_thresholds: {choice: [false, true]}
    - type: dnn
      hidden: {choice: [[16], [32, 32]]}
      optimizer: {type: adam, learning_rate: {log_uniform: [0.001, 0.05]}}
      max_steps: 300
