# Counts, with a row that stands for more hours weighing more in every loss and metric.
data:
  train: data/days.csv
  weight: hours
  ignore: [umbrella, coat, sunglasses]
head: {type: regression, target: walkers, loss: poisson}
search: {time_limit: 5}
