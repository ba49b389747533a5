# An earlier run's members, trained again with no search. `adanet refit` writes such a spec from the run's own.
#   adanet search configs/layerwise.yaml --out runs/layerwise
#   adanet search configs/refit.yaml --out runs/refit
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
generator: {type: refit, file: ../runs/layerwise}
