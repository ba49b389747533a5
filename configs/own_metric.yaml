# A search for the lowest cost, where missing one class is dear. The model stores the decision that suits it.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
metrics:
  - mcc
  - {type: cost, matrix: {Torgersen: {Biscoe: 4, Dream: 4}}}
search: {metric: cost, time_limit: 5}
