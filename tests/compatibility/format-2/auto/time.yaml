data: {train: table.csv}
head: {target: amount}
validation: {holdout: 0.3, time: day}
search: {max_iterations: 2, max_iteration_steps: 40}
summaries: false
