# Classic bagging: force_grow adds a member in every iteration, each on a bootstrap, and all count alike.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
validation: {holdout: 0.2}
search: {max_iterations: 5, max_iteration_steps: 300, force_grow: true}
generator:
  type: pool
  candidates:
    - {type: resampled, bootstrap: true, builder: {type: dnn, hidden: [16], optimizer: {learning_rate: 0.01}}}
ensemblers: [mean]
