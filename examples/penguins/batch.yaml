# adanet batch examples/penguins/batch.yaml --out runs/batch
base: search.yaml                # relative to this file
runs:
  - {name: mass}
  - {name: island, head: {target: island}}
matrix:
  seed: [1, 2, 3]
