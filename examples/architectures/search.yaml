# The four plugins inside the default search. docs/experiments.md says how to build them.
plugins:
  - ../../build/architectures/libft_transformer.so
  - ../../build/architectures/libdeep_cross.so
  - ../../build/architectures/libmixture_of_experts.so
  - ../../build/architectures/libridge.so
data: {train: ../penguins/penguins.csv}
head: {target: body_mass_g}
search: {time_limit: 20}
generator:
  type: auto
  candidates:
    - {type: ft_transformer, width: {choice: [16, 32]}, learning_rate: {log_uniform: [0.0003, 0.01]}}
    - deep_cross
    - mixture_of_experts
    - {type: ridge, l2: {log_uniform: [0.01, 100]}}
