# Metrics besides the head's. Any of them can choose each iteration's ensemble.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
metrics: [auc, brier, {type: top_k_accuracy, k: 2}]
search:
  time_limit: 5
  evaluator: {metric: brier}
