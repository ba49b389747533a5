# Several numbers at once. One model predicts both, in columns prefixed with each target's name.
data: {train: ../examples/penguins/penguins.csv}
head: {target: [body_mass_g, flipper_length_mm]}
search: {time_limit: 5}
