# The paper's algorithm: new layers read the frozen ones below, and learn to correct the ensemble.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
search: {max_iterations: 3, max_iteration_steps: 300}
generator: {type: layerwise, layer_size: 16, initial_num_layers: 1, patience: 10, optimizer: {learning_rate: 0.01}}
ensemblers:
  - {type: complexity_regularized, lambda: 0.001, warm_start: true}
