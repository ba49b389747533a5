# A batch file: adanet batch configs/experiment.yaml --out runs/experiment
base:
  data: {train: ../examples/penguins/penguins.csv}
  head: {target: body_mass_g}
  search: {time_limit: 1}
runs:
  - {name: trees, generator: {type: auto, families: [boosted_trees]}}
  - {name: networks, generator: {type: auto, families: [dnn]}}
  - {name: both}
outer: {folds: 5, repeats: 3}
baseline: trees
