# Three quantiles of one column, which never cross. For an interval of any regression, see `predict --interval`.
data: {train: ../examples/penguins/penguins.csv}
head: {type: regression, target: body_mass_g, loss: quantile, quantile: [0.1, 0.5, 0.9]}
search: {time_limit: 5}
