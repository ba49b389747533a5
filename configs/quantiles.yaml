# An 80% prediction interval: two quantiles of one column. The other losses are absolute, huber and poisson.
data: {train: ../examples/penguins/penguins.csv}
head:
  type: multi
  heads:
    low: {type: regression, target: body_mass_g, loss: quantile, quantile: 0.1}
    high: {type: regression, target: body_mass_g, loss: quantile, quantile: 0.9}
search: {time_limit: 5}
