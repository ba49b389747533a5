data: {train: table.csv}
head: {target: late}
validation: {folds: 2}
search: {max_iterations: 2, max_iteration_steps: 40}
summaries: false
