# Train a known architecture again, and only that. The list is `replay_indices` of an architecture-<t>.json.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
search:
  replay: [1, 1]   # iteration 0: the second candidate; later, 0 is the previous ensemble, so 1 is the first
generator: {type: pool, candidates: [linear, boosted_trees]}
