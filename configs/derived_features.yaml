# Formulas and target means, found for each fold, under two learners.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
search: {max_iterations: 1, strategies: [all]}
generator:
  type: pool
  candidates:
    - {type: derived_features, name: derived_trees, builder: boosted_trees, formulas: 8, target_means: 8}
    - {type: derived_features, name: derived_curves, builder: additive, formulas: 4, target_means: 0}
