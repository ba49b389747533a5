# Metrics besides the head's. Any metric can choose each iteration's ensemble, and a new one must show a clear gain.
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
metrics: [auc, brier, {type: top_k_accuracy, k: 2}]
search:
  max_iterations: 3
  evaluator: {metric: brier}
  min_gain: 0.001
generator: {type: pool, candidates: [linear, {type: dnn, hidden: [16], patience: 20}]}
