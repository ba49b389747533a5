# Choose each iteration's ensemble by any metric, and ask a new one for a clear gain.
#   adanet search configs/evaluator.yaml --out runs/evaluator
data: {train: ../examples/penguins/penguins.csv}
head: {target: island}
search:
  max_iterations: 3
  evaluator: {metric: balanced_accuracy}
  min_gain: 0.001
generator: {type: pool, candidates: [linear, {type: dnn, hidden: [16], patience: 20}]}
