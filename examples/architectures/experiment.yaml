# docs/experiments.md walks through this batch file.
base:
  plugins: [../../build/architectures/libft_transformer.so]
  data: {train: ../penguins/penguins.csv}
  head: {target: body_mass_g}
  search: {time_limit: 4}
runs:
  - {name: trees, generator: {type: auto, families: [boosted_trees, forest]}}
  - name: transformer
    generator:
      type: tune
      candidates: [{type: ft_transformer, width: 16, learning_rate: {log_uniform: [0.001, 0.02]}}]
  - {name: everything, generator: {type: auto, candidates: [ft_transformer]}}
outer: {folds: 5, repeats: 3}
baseline: trees
