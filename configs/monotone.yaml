# A prediction that never falls as the day gets warmer, and never rises with the cloud.
data:
  train: data/days.csv
  ignore: [umbrella, coat, walkers, hours]
  monotone: {temperature: increasing, cloud: decreasing}
head: {target: sunglasses}
search: {time_limit: 5}
