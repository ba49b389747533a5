# Named heads of different kinds. The loss is their weighted sum, and their metrics end in /<head>.
data:
  train: ../examples/penguins/penguins.csv
head:
  type: multi
  heads:
    kind: {target: species}     # with no type, the task is inferred
    mass: {type: regression, target: body_mass_g, weight: 0.5}
search: {time_limit: 5}
