# adanet search examples/plugin/search.yaml --plugin build/gated/libgated.so --out runs/gated
data: {train: ../penguins/penguins.csv}
head: {target: body_mass_g}
search: {max_iterations: 2, max_iteration_steps: 200}
generator:
  type: pool
  candidates:
    - {type: gated, width: 8}
    - {type: gated, width: 32}
metrics:
  - {type: within, tolerance: 400}
