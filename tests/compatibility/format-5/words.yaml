data: {train: table.csv, ignore: [kind, amount, visits, mass, share, lap, dose, zip, cost]}
head: {target: late, class_weights: balanced}
validation: {holdout: 0.3}
search: {metric: f1, max_iterations: 1, max_iteration_steps: 30, strategies: [all]}
generator: {type: pool, candidates: [linear, additive]}
ensemblers: [{type: complexity_regularized, use_bias: true}]
