# An earlier model as a candidate. It must not have trained on the rows that are now held out, so both searches hold
# out the same ones: the seed and the method fix them.
#   adanet search configs/bagging.yaml --out runs/bagging
#   adanet search configs/saved_model.yaml --out runs/saved_model
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
validation: {holdout: 0.2}
search: {max_iterations: 1, strategies: [all]}
generator:
  type: pool
  candidates:
    - {type: saved_model, file: ../runs/bagging}
    - {type: boosted_trees}
